#include "cmacsim/verify/coverage_json.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim::verify {
namespace {

struct Count {
  uint64_t reached = 0;
  uint64_t total = 0;

  void add(bool is_reached) { *this = {reached + is_reached, total + 1}; }
  Json json() const { return {{"reached", reached}, {"total", total}}; }
};

bool excludes(const Json& exclusion, const testbench::CodePoint& point) {
  const auto patterns = exclusion.find(point.is_toggle ? "signals" : "lines");
  if (patterns == exclusion.end()) return false;
  const size_t bracket = point.name.rfind('[');
  const int bit = bracket == std::string::npos ? 0 : std::stoi(point.name.substr(bracket + 1));
  const std::string place = point.is_toggle
                                ? point.file + ":" + point.name.substr(0, point.name.find('['))
                                : fmt::format("{}:{}:{}", point.file, point.line, point.name);
  return bit >= exclusion.value("from_bit", 0) &&
         std::any_of(patterns->begin(), patterns->end(), [&](const std::string& pattern) {
           return fnmatch(pattern.c_str(), place.c_str(), 0) == 0;
         });
}

}  // namespace

Json functional_json(const testbench::BinHits& hits) {
  Count all;
  Json groups = Json::array();
  Json holes = Json::array();
  for (size_t group = 0; group < hits.size(); ++group) {
    const testbench::BinGroupNames& names = testbench::bin_names().at(group);
    Count count;
    Json bins;
    for (size_t bin = 0; bin < names.bins.size(); ++bin) {
      bins[names.bins[bin]] = hits[group].at(bin);
      count.add(hits[group][bin] != 0);
      all.add(hits[group][bin] != 0);
      if (hits[group][bin] == 0) holes.push_back(names.title + ": " + names.bins[bin]);
    }
    groups.push_back(count.json());
    groups.back().update({{"name", names.title}, {"bins", bins}});
  }
  Json json = all.json();
  json.update({{"holes", holes}, {"groups", groups}});
  return json;
}

Json code_json(const testbench::CodeCoverage& coverage, bool toggles, const Json& exclusions) {
  Count counted;
  Count everything;
  std::map<std::string, Count> files;
  std::vector<uint64_t> excluded(exclusions.size());
  Json holes = Json::array();
  for (const auto& entry : coverage) {
    const testbench::CodePoint& point = entry.first;
    if (point.is_toggle != toggles) continue;
    everything.add(entry.second);
    const auto exclusion = std::find_if(exclusions.begin(), exclusions.end(),
                                        [&](const Json& each) { return excludes(each, point); });
    if (exclusion != exclusions.end()) {
      ++excluded[exclusion - exclusions.begin()];
      continue;
    }
    counted.add(entry.second);
    files[point.file].add(entry.second);
    if (!entry.second)
      holes.push_back(fmt::format("{}:{}: {}", point.file, point.line, point.name));
  }
  Json json = counted.json();
  json.update({{"without_exclusions", everything.json()}, {"exclusions", Json::array()}});
  for (size_t index = 0; index < excluded.size(); ++index) {
    if (excluded[index] == 0) continue;
    json["exclusions"].push_back(exclusions[index]);
    json["exclusions"].back()["points"] = excluded[index];
  }
  for (const auto& [file, count] : files) json["files"][file] = count.json();
  json["holes"] = holes;
  return json;
}

Json read_exclusions() {
  return Json::parse(
      testbench::read_source(resource_dir() / "testbench/verification", "exclusions.json").text);
}

}  // namespace cmacsim::verify
