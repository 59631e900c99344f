// What a job runs on.
#pragma once

#include <string>
#include <vector>

namespace cmacsim {

enum class Backend { kBoth, kTlm, kRtl, kCore, kReference };
inline const std::vector<std::string> kBackendNames = {"both", "tlm", "rtl", "core", "reference"};

constexpr bool is_timed(Backend backend) { return backend < Backend::kCore; }

}  // namespace cmacsim
