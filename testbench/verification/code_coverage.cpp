#include "testbench/verification/code_coverage.hpp"

#include <fstream>

#include "testbench/rtl_backend/verilated/pins.hpp"

namespace cmacsim::testbench {
namespace {

// A record is C '<fields>' <count>, and each field is \1 key \2 value.
std::string field_of(const std::string& record, const std::string& key) {
  const size_t start = record.find('\1' + key + '\2') + key.size() + 2;
  return record.substr(start, record.find_first_of("\1'", start) - start);
}

// Without the folder that only sorts it, so that a flat copy of the RTL meets the same exclusions.
std::string file_of(const std::string& record) {
  const auto file = std::filesystem::path(field_of(record, "f")).lexically_normal();
  const std::string folder = file.parent_path();
  return folder == "bus" || folder == "datapath" || folder == "primitives" ? file.filename() : file;
}

// By point and instance.
auto read_counts(const std::filesystem::path& file) {
  std::ifstream in(file);
  if (!in) throw std::runtime_error("the RTL wrote no coverage to " + file.string());
  std::map<std::pair<CodePoint, std::string>, uint64_t> counts;
  for (std::string record; std::getline(in, record);) {
    if (record.rfind("C '", 0) != 0) continue;
    CodePoint point{file_of(record), std::stoi(field_of(record, "l")),
                    std::stoi(field_of(record, "n")),
                    field_of(record, "page").rfind("v_toggle", 0) == 0, field_of(record, "o")};
    // Later versions count a bit's rises and falls apart, as name:0->1 and name:1->0.
    if (point.is_toggle) point.name = point.name.substr(0, point.name.find(':'));
    counts[{point, field_of(record, "h")}] += std::stoull(record.substr(record.rfind(' ')));
  }
  return counts;
}

}  // namespace

void read_coverage(const std::filesystem::path& file, CodeCoverage& coverage) {
  for (const auto& [place, count] : read_counts(file)) {
    coverage[place.first] |= count >= (place.first.is_toggle ? 2 : 1);
  }
  // Verilator counts a combinational block that no condition guards only once, at power-up.
  for (const auto& [place, count] : read_counts(file.string() + kAtPowerUp)) {
    coverage[place.first] |= count != 0 && !place.first.is_toggle && place.first.name == "block";
  }
}

}  // namespace cmacsim::testbench
