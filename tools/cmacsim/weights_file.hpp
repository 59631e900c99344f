// A trained network with all that is needed to use it again. docs/outputs.md gives the format.
#pragma once

#include <filesystem>
#include <ostream>

#include "cmacsim/scaled_network.hpp"

namespace cmacsim {

struct SavedNetwork {
  Scenario scenario;  // only the keys that a weights file holds are set
  Columns columns;
  ScaledNetwork network;
};

void write_weights_file(std::ostream& out, const Scenario& resolved, const Columns& columns,
                        const ScaledNetwork& network);

// Throws InputError.
SavedNetwork read_weights_file(const std::filesystem::path& path);

// Reads training.resume, and gives the keys that the scenario leaves out their saved values.
// Throws InputError if a key that it sets does not match the network.
void resume_from_weights_file(Scenario& scenario);

}  // namespace cmacsim
