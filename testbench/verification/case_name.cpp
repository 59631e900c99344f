#include "testbench/verification/case_name.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <charconv>

namespace cmacsim::testbench {
namespace {

std::vector<std::string> parts_of(const std::string& text, char separator) {
  std::vector<std::string> parts;
  return boost::split(parts, text, [&](char each) { return each == separator; });
}

// Appends "4" or "4-6", which must follow the numbers so far.
bool read_range(const std::string& text, std::vector<uint64_t>& numbers) {
  constexpr uint64_t kMostActions = 1 << 20;
  const std::vector<std::string> ends = parts_of(text, '-');
  uint64_t first = 0;
  uint64_t last = 0;
  if (ends.size() > 2 || !read_number(ends.front(), first) || !read_number(ends.back(), last) ||
      first > last || last >= kMostActions || (!numbers.empty() && first <= numbers.back())) {
    return false;
  }
  while (first <= last) numbers.push_back(first++);
  return true;
}

}  // namespace

bool read_number(const std::string& text, uint64_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

std::string case_name(const Stimulus& stimulus) {
  const std::vector<uint64_t> numbers = stimulus.action_numbers();
  std::vector<std::string> ranges;
  for (size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(numbers[first])
                                   : fmt::format("{}-{}", numbers[first], numbers[last]));
  }
  return fmt::format("{}:{}:{}:{}", kTrafficNames[static_cast<int>(stimulus.traffic)],
                     stimulus.seed, stimulus.longest, fmt::join(ranges, ","));
}

std::optional<Stimulus> named_case(const std::string& name) {
  const std::vector<std::string> parts = parts_of(name, ':');
  const auto* traffic = std::find(std::begin(kTrafficNames), std::end(kTrafficNames), parts[0]);
  Stimulus stimulus;
  uint64_t longest = 0;
  if (parts.size() != 4 || traffic == std::end(kTrafficNames) ||
      !read_number(parts[1], stimulus.seed) || !read_number(parts[2], longest) || longest == 0 ||
      longest > Stimulus::kLongestBatch) {
    return {};
  }
  stimulus.traffic = static_cast<Traffic>(traffic - kTrafficNames);
  stimulus.longest = longest;
  stimulus.only.emplace();
  if (parts[3].empty()) return stimulus;
  for (const std::string& range : parts_of(parts[3], ',')) {
    if (!read_range(range, *stimulus.only)) return {};
  }
  return stimulus;
}

}  // namespace cmacsim::testbench
