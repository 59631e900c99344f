#include "cmacsim/target/target.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/errors.hpp"

namespace cmacsim {

std::string Target::name() const {
  return settings.liberty.empty() ? device->name : settings.liberty.stem().string();
}

Target target_of(const TargetSection& section) {
  const Device* device = section.chosen();
  if (device == nullptr) return {};
  Target target{device, true, section};
  if (!device->is_cells()) return target;
  const std::filesystem::path file = section.liberty.empty() ? device->liberty : section.liberty;
  if (section.liberty.empty() && !exists(file)) {
    throw ToolError(fmt::format(
        "{} is missing; install it (on Debian, apt install qflow-tech-osu018), or give a copy as "
        "target.liberty",
        file.string()));
  }
  // A sweep asks once for each point.
  static std::map<std::filesystem::path, std::shared_ptr<const cells::Library>> libraries;
  auto& library = libraries[absolute(file)];
  if (!library) library = std::make_shared<cells::Library>(cells::read_library(file));
  target.library = library;
  return target;
}

Target target_on(const Device& device) {
  TargetSection section;
  section.device = &device;
  return target_of(section);
}

std::vector<Demand> demands(const Footprint& footprint, const Device& device) {
  if (device.is_cells()) return {};
  const Resources& used = footprint.used;
  const Resources& part = device.capacity;
  std::vector<Demand> list = {
      {"logic_cells", device.is_placed() ? "logic cells with the pin wrapper" : "logic cells",
       used.logic_cells + footprint.wrapper_cells, part.logic_cells},
      {"ram_blocks", "RAM blocks", used.ram_blocks, part.ram_blocks},
      {"dsp_blocks", "DSP blocks", used.dsp_blocks, part.dsp_blocks},
      {"single_port_rams", "single-port RAMs", used.single_port_rams, part.single_port_rams}};
  // An iCE40's logic cell holds its flip-flop.
  if (!device.is_placed())
    list.push_back({"flip_flops", "flip-flops", used.flip_flops, part.flip_flops});
  std::stable_sort(list.begin(), list.end(),
                   [](const Demand& a, const Demand& b) { return a.share() > b.share(); });
  return list;
}

std::string shortage(const Footprint& footprint, const Device& device) {
  std::vector<std::string> lacks;
  for (const Demand& demand : demands(footprint, device)) {
    if (demand.needed <= demand.available) continue;
    lacks.push_back(fmt::format("{} {}, {} more than the {}'s {}", demand.needed, demand.label,
                                demand.needed - demand.available, device.name, demand.available));
  }
  return lacks.empty() ? "" : fmt::format("it needs {}", fmt::join(lacks, ", and "));
}

Json capacity_json(const Target& target) {
  Json json = Json::object();
  for (const Demand& demand : demands({}, *target.device)) {
    if (target.is_named && demand.available != 0) json[demand.name] = demand.available;
  }
  return json;
}

Json footprint_json(const Footprint& footprint, const Target& target) {
  const Resources& used = footprint.used;
  Json json = {{"device", target.name()},
               {"fits", shortage(footprint, *target.device).empty()},
               {"logic_cells", used.logic_cells},
               {"flip_flops", used.flip_flops},
               {"ram_blocks", used.ram_blocks},
               {"dsp_blocks", used.dsp_blocks},
               {"single_port_rams", used.single_port_rams},
               {"wrapper_cells", footprint.wrapper_cells},
               {"fmax_mhz", footprint.fmax_mhz ? Json(*footprint.fmax_mhz) : Json()}};
  if (target.device->is_cells()) {
    json.update({{"area_um2", std::round(footprint.logic_um2 + footprint.macros_um2)},
                 {"macros_um2", std::round(footprint.macros_um2)}});
  }
  json["capacity"] = capacity_json(target);
  for (const auto& [block, area] : footprint.area_by_block) {
    if (area >= 0.5) json["area_by_block"][block] = std::lround(area);
  }
  if (footprint.fmax_mhz) json["critical_path"] = footprint.critical_path;
  return json;
}

}  // namespace cmacsim
