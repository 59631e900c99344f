// A trained network with all that is needed to use it again. docs/outputs.md gives the format.
#pragma once

#include <filesystem>
#include <ostream>

#include "cmacsim/data/dataset.hpp"
#include "cmacsim/network/network.hpp"
#include "cmacsim/scenario/request.hpp"

namespace cmacsim {

struct SavedNetwork {
  Request settings;  // the keys that a weights file holds
  Columns columns;
  Network network;
};

void write_weights_file(std::ostream& out, const Scenario& scenario, const Columns& columns,
                        const Network& network);

// Throws InputError.
SavedNetwork read_weights_file(const std::filesystem::path& path);
SavedNetwork read_weights_file(std::istream& file, const std::filesystem::path& path);

// The request with the saved keys that it lacks. Throws SettingError if it sets one that gives the
// weights their meaning to something else.
Request resuming(const Request& request, const SavedNetwork& saved);

// The saved network, with the scenario's rate and smoothing. Throws SettingError.
Network resumed_network(const Scenario& scenario, const SavedNetwork& saved);

}  // namespace cmacsim
