#include "table/time_order.hpp"

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <cctype>
#include <cmath>
#include <string>

#include "support/text.hpp"

namespace cmacsim::table {
namespace {

constexpr double kDaySeconds = 86400;
constexpr double kHalfDaySeconds = kDaySeconds / 2;

struct WrittenTime {
  boost::container::static_vector<double, 3> date;  // In the order written.
  std::optional<double> clock;                      // Seconds from midnight.
};

bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

bool take_sign_before_digit(std::string_view& text, std::string_view signs) {
  const bool found =
      text.size() > 1 && signs.find(text[0]) != std::string_view::npos && is_digit(text[1]);
  if (found) text.remove_prefix(1);
  return found;
}

double take_whole(std::string_view& text) {
  double value = 0;
  for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
    value = 10 * value + (text[0] - '0');
  }
  return value;
}

// What follows the hours and their colon. Some loggers put a third colon before the milliseconds.
double take_clock(double hours, std::string_view& text) {
  double seconds = 3600 * hours + 60 * take_whole(text);
  if (take_sign_before_digit(text, ":")) seconds += take_whole(text);
  if (take_sign_before_digit(text, ".,:")) {
    const std::size_t size = text.size();
    const double fraction = take_whole(text);
    seconds += fraction / std::pow(10, size - text.size());
  }
  return seconds;
}

std::string take_word(std::string_view& text) {
  std::string word;
  for (; !text.empty() && is_letter(text[0]); text.remove_prefix(1)) {
    word += static_cast<char>(std::tolower(static_cast<unsigned char>(text[0])));
  }
  return word;
}

std::optional<double> month_of(std::string_view word) {
  static constexpr std::array<std::string_view, 12> kMonths = {
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  for (std::size_t i = 0; i < kMonths.size() && word.size() >= 3; ++i) {
    if (starts_with(kMonths[i], word)) return i + 1;
  }
  return std::nullopt;
}

std::optional<WrittenTime> parse_written_time(std::string_view text) {
  WrittenTime time;
  bool has_other_words = false;
  while (!text.empty()) {
    std::optional<double> field;
    if (time.clock && take_sign_before_digit(text, "+-")) break;  // The time zone.
    if (is_digit(text[0])) {
      field = take_whole(text);
      if (!time.clock && take_sign_before_digit(text, ":")) {
        time.clock = take_clock(*field, text);
        continue;
      }
    } else if (is_letter(text[0])) {
      const std::string word = take_word(text);
      if (time.clock && is_one_of(word, {"am", "pm"})) {
        time.clock = std::fmod(*time.clock, kHalfDaySeconds) + (word == "pm" ? kHalfDaySeconds : 0);
      }
      field = month_of(word);
      has_other_words |= !field && !ends_with(word, "day") &&
                         !is_one_of(word, {"mon", "tue", "wed", "thu", "fri", "sat", "sun"});
    } else {
      text.remove_prefix(1);
    }
    if (!field) continue;
    if (time.date.size() == time.date.capacity()) return std::nullopt;
    time.date.push_back(*field);
  }
  // Labels such as "run 3-1" and "2-1" have numbers too.
  const bool is_date =
      !has_other_words && (time.date.size() == 3 ||
                           (time.date.size() == 2 && std::max(time.date[0], time.date[1]) > 1000));
  return time.clock || is_date ? std::optional(time) : std::nullopt;
}

// A number that rises with the date, if the fields can be read in this way.
std::optional<double> day_number(const WrittenTime& time, std::size_t reading) {
  const auto& fields = time.date;
  if (fields.size() < 2) return fields.empty() ? 0 : fields[0];
  if (fields.size() == 2) {
    return reading == 1 ? 32 * fields[1] + fields[0] : 32 * fields[0] + fields[1];
  }
  struct Places {
    std::size_t year, month, day;
  };
  static constexpr std::array<Places, 3> kPlaces = {{{0, 1, 2}, {2, 1, 0}, {2, 0, 1}}};
  const double year = fields[kPlaces[reading].year];
  const double month = fields[kPlaces[reading].month];
  const double day = fields[kPlaces[reading].day];
  if (month < 1 || month > 12 || day < 1 || day > 31) return std::nullopt;
  return (12 * year + month) * 31 + day;
}

}  // namespace

bool is_written_time(std::string_view text) { return parse_written_time(text).has_value(); }

bool is_unit_of_time(std::string_view text) {
  const std::size_t bracket = text.size() > 2 && (text[0] == '(' || text[0] == '[') ? 1 : 0;
  text = text.substr(bracket, text.size() - 2 * bracket);
  return is_one_of(text, {"s", "ms", "us", "\u00b5s", "\u03bcs", "ns"}) ||
         is_one_of(folded(text), {"sec", "secs", "second", "seconds", "sequence"});
}

void Trend::add(double time) {
  rises_ += last_ && time > *last_ ? 1 : 0;
  falls_ += last_ && time < *last_ ? 1 : 0;
  last_ = time;
}

Direction Trend::direction() const {
  constexpr std::size_t kStepsForEachSetback = 50;
  if (rises_ > kStepsForEachSetback * falls_) return Direction::kRising;
  return falls_ > kStepsForEachSetback * rises_ ? Direction::kFalling : Direction::kNone;
}

void WrittenTimes::add(std::string_view text) {
  if (!readings_[0] && !readings_[1] && !readings_[2]) return;
  const auto time = parse_written_time(text);
  if (!time) {
    readings_ = {};
    return;
  }
  const double clock = time->clock.value_or(0);
  // With no date, a jump of most of a day is a short step across midnight.
  if (time->date.empty() && last_clock_) {
    midnights_ += std::trunc((*last_clock_ - clock) / (0.75 * kDaySeconds));
  }
  last_clock_ = clock;
  for (std::size_t i = 0; i < readings_.size(); ++i) {
    std::optional<Trend>& reading = readings_[i];
    const auto day = day_number(*time, i);
    if (day && reading) {
      reading->add((*day + midnights_) * kDaySeconds + clock);
    } else {
      reading.reset();
    }
  }
}

Direction WrittenTimes::direction() const {
  for (const std::optional<Trend>& reading : readings_) {
    if (reading && reading->direction() != Direction::kNone) return reading->direction();
  }
  return Direction::kNone;
}

}  // namespace cmacsim::table
