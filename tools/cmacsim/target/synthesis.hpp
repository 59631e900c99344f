// Area and clock rate of a design, from Yosys and nextpnr or OpenSTA. Results are cached.
#pragma once

#include <functional>

#include "cmacsim/target/cell_counts.hpp"

namespace cmacsim {

struct SynthesisOptions {
  std::filesystem::path rtl_dir{};                    // empty: the project's own RTL
  std::function<void(const std::string&)> on_step{};  // before each slow step
  bool places = true;                                 // if the design fits a part that is placed
};

// These throw ToolError.
void require_tools(const Target& target);
Synthesis synthesise(const core::Design& design, const Target& target,
                     const SynthesisOptions& options = {});

// That member of results.json.
Json synthesis_json(const Synthesis& synthesis, const Target& target);

}  // namespace cmacsim
