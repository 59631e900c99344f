// A trained network, and the accelerator that holds it.
#pragma once

#include <filesystem>

#include "core/hardware.hpp"
#include "core/scaling.hpp"

namespace cmacsim {
struct Request;
struct SavedNetwork;
}  // namespace cmacsim

namespace cmacsim::kit {

struct Trained {
  // `path` is an export's or a run's folder, or a weights file. Each of `settings` is as for --set,
  // such as "accelerator.lanes=8".
  Trained(const std::filesystem::path& path, const std::vector<std::string>& settings = {});
  Trained(const char* path) : Trained(std::filesystem::path(path)) {}
  // `request` gives the hardware.
  Trained(const SavedNetwork& saved, const Request& request);
  Trained() = default;

  core::Design design;
  std::vector<int32_t> weights;            // of each network in turn
  std::vector<core::InputEncoder> inputs;  // each gives the code of a value
  std::vector<core::OutputScale> outputs;
};

}  // namespace cmacsim::kit
