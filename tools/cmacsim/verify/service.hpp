// A regression's work in the dispatcher's terms: a request for each build, answered as JSON.
#pragma once

#include "cmacsim/dispatch/dispatcher.hpp"
#include "core/hardware.hpp"

namespace cmacsim::verify {

// The name of the build that the context carries as "design".
constexpr const char* kScenarioBuild = "scenario";

Json design_json(const core::Design& design);

// The context has seed, actions, coverage, shrink, replay, rtl_dir and waveform, and may have
// design and rtl_sources. A request has build and operations.
dispatch::Handler regression_service(const Json& context);

}  // namespace cmacsim::verify
