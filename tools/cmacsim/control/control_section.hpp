// The [control] section of a scenario.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cmacsim {

// resolve_control() fills in what is empty.
struct ControlSection {
  std::string plant;
  std::optional<double> sample_hz;
  std::optional<uint32_t> trials;
  std::optional<uint32_t> change_after;
  std::optional<double> load;
  std::optional<double> disturbance;
  std::vector<double> kp;
  std::vector<double> kd;
  std::optional<uint32_t> lead;
  std::optional<double> dead_zone;

  bool active() const { return !plant.empty(); }
};

}  // namespace cmacsim
