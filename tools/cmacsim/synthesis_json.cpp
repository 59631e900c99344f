#include "cmacsim/synthesis_json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace cmacsim {

Json synthesis_json(const Synthesis& synthesis) {
  return {{"device", synthesis.device},
          {"placed", synthesis.fmax_mhz.has_value()},
          {"logic_cells", synthesis.logic_cells},
          {"luts", synthesis.luts},
          {"flip_flops", synthesis.flip_flops},
          {"ram_blocks", synthesis.ram_blocks},
          {"multipliers", synthesis.multipliers},
          {"wrapper_cells", synthesis.wrapper_cells},
          {"fmax_mhz", synthesis.fmax_mhz ? Json(*synthesis.fmax_mhz) : Json()}};
}

std::string synthesis_summary(const Json& synthesis) {
  const auto count = [&](const char* name) { return synthesis.at(name).get<uint32_t>(); };
  const std::string clock =
      synthesis.at("placed").get<bool>()
          ? fmt::format("{:.1f} MHz after routing, in a wrapper of {} more cells",
                        synthesis.at("fmax_mhz").get<double>(), count("wrapper_cells"))
          : "not placed, so no clock rate";
  return fmt::format("{}: {} logic cells, {} RAM blocks, multipliers: {}; {}",
                     synthesis.at("device").get<std::string>(), count("logic_cells"),
                     count("ram_blocks"), count("multipliers"), clock);
}

}  // namespace cmacsim
