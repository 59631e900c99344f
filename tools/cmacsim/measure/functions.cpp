#include "cmacsim/measure/functions.hpp"

#include <map>
#include <set>

namespace cmacsim {

Json function_table(const Json& functions) {
  std::map<std::string, std::pair<double, double>> own_and_all;
  for (const Json& stack : functions.at("stacks")) {
    const double mean = stack.at("cycles").get<double>() / functions.at("steps").get<double>();
    if (mean == 0) continue;
    own_and_all[stack.at("functions").back()].first += mean;
    for (const std::string& name : stack.at("functions").get<std::set<std::string>>())
      own_and_all[name].second += mean;
  }
  std::multimap<std::pair<double, double>, std::string, std::greater<>> sorted;
  for (const auto& [name, cycles] : own_and_all) sorted.emplace(cycles, name);
  Json table = Json::array();
  for (const auto& [cycles, name] : sorted)
    table.push_back({{"name", name}, {"own", cycles.first}, {"in_all", cycles.second}});
  return table;
}

Json function_slices(const Json& functions, uint64_t began) {
  Json slices = Json::array();
  for (const Json& timeline : functions.at("timelines")) {
    if (timeline.at("began") != began) continue;
    std::vector<size_t> open;
    uint64_t now = began;
    for (const Json& span : timeline.at("spans")) {
      if (span[1] == 0) continue;
      const Json& names = functions.at("stacks").at(span[0].get<size_t>()).at("functions");
      size_t kept = 0;
      while (kept < std::min(open.size(), names.size()) &&
             slices[open[kept]]["name"] == names[kept])
        ++kept;
      for (open.resize(kept); open.size() < names.size(); open.push_back(slices.size() - 1))
        slices.push_back({{"name", names[open.size()]}, {"from", now}});
      now += span[1].get<uint64_t>();
      for (const size_t slice : open)
        slices[slice]["cycles"] = now - slices[slice]["from"].get<uint64_t>();
    }
  }
  return slices;
}

}  // namespace cmacsim
