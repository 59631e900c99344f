#include "table/header.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "support/text.hpp"
#include "table/cell.hpp"
#include "table/time_order.hpp"

namespace cmacsim::table {
namespace {

bool is_unit(std::string_view text) {
  return text.find_first_of("-=[(%") == 0 || text.find('/') != std::string_view::npos ||
         starts_with(text, "°") || is_unit_of_time(text) ||
         is_one_of(text, {"m",  "mm",  "cm",  "g",   "kg",  "N",    "kN",  "Nm",  "V",   "mV",
                          "A",  "mA",  "W",   "kW",  "MW",  "K",    "Hz",  "kHz", "dB",  "dBm",
                          "Pa", "hPa", "kPa", "MPa", "bar", "mbar", "psi", "rad", "deg", "rpm"}) ||
         is_one_of(folded(text), {"volt", "volts", "amp", "amps", "ampere", "watt", "watts", "ohm",
                                  "ohms", "degc", "deg c", "degf", "deg f", "degrees", "percent"});
}

class HeaderFinder {
 public:
  HeaderFinder(const Sample& sample, std::size_t first_data, std::size_t least_width)
      : sample_(sample), first_data_(first_data), least_width_(least_width) {}

  Header find() const {
    const std::vector<const Record*> rows = fitting_rows();
    Header header{rows.empty() ? names_in_comment() : rows.front()};
    // Instruments put units below the names, and loggers the kind of average below those.
    for (std::size_t i = 1; i < rows.size() && reaches_last_number(*rows[i]); ++i) {
      const Record& below = *rows[i - 1];
      const bool has_units = is_units_row(below);
      if (!has_units && !has_gaps_or_repeats(below)) break;
      if (is_setting(*rows[i])) break;
      if ((has_units && header.names == &below) || !has_gaps_or_repeats(*rows[i])) {
        header = {rows[i], &below};
      }
    }
    header.omits_row_labels = header.names != nullptr && omits_row_labels(*header.names);
    return header;
  }

 private:
  const Record& data() const { return sample_.records[first_data_]; }

  // The unbroken run of them above the data, nearest first.
  std::vector<const Record*> fitting_rows() const {
    std::vector<const Record*> rows;
    for (std::size_t i = first_data_; i-- > 0;) {
      const Record& record = sample_.records[i];
      if (record.comment) continue;
      if (!fits(record)) break;
      rows.push_back(&record);
    }
    return rows;
  }

  bool fits(const Record& record) const {
    if (record.filled_size() < std::min<std::size_t>(2, least_width_)) return false;
    // Between spaces, the words of a title cannot be told from names except by their count.
    return sample_.separator != kSpaces || omits_row_labels(record) ||
           (record.size() >= least_width_ && record.size() <= data().size());
  }

  // As from NumPy and gnuplot.
  const Record* names_in_comment() const {
    if (first_data_ == 0) return nullptr;
    const Record& above = sample_.records[first_data_ - 1];
    const bool is_remark = above[0].find(':') != std::string_view::npos;
    return above.comment && !is_remark && above.filled_size() == data().filled_size() ? &above
                                                                                      : nullptr;
  }

  bool omits_row_labels(const Record& record) const {
    return record.size() + 1 == data().filled_size() &&
           (data()[0] == "1" || !holds_number(data()[0]));
  }

  bool reaches_last_number(const Record& record) const {
    return record.filled_size() >= least_width_ || omits_row_labels(record);
  }

  // Or a rule of dashes.
  bool is_units_row(const Record& record) const {
    // Campbell Scientific's loggers give these to the time stamp and the record number.
    if (record[0] == "TS" && record[1] == "RN") return true;
    std::size_t units = 0;
    std::size_t filled = 0;
    for (std::size_t i = 0; i < least_width_; ++i) {
      filled += record[i].empty() ? 0 : 1;
      units += is_unit(record[i]) ? 1 : 0;
    }
    return 2 * units >= filled;
  }

  // Names differ from each other, and only the first may be empty.
  bool has_gaps_or_repeats(const Record& record) const {
    std::set<std::string_view> seen = {record[0], ""};
    for (std::size_t i = 1; i < least_width_; ++i) {
      if (!seen.insert(record[i]).second) return true;
    }
    return false;
  }

  // Such as "Rate,1000" or "Date,2024-03-09". One digit may be the name of a channel.
  bool is_setting(const Record& record) const {
    for (std::size_t i = 0; i < least_width_; ++i) {
      if (record[i].size() > 1 && (holds_number(record[i]) || is_written_time(record[i])))
        return true;
    }
    return false;
  }

  const Sample& sample_;
  std::size_t first_data_;
  std::size_t least_width_;
};

}  // namespace

Header find_header(const Sample& sample, std::size_t first_data, std::size_t least_width) {
  return HeaderFinder(sample, first_data, least_width).find();
}

}  // namespace cmacsim::table
