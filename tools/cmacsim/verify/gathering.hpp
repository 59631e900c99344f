// Gathers the builds' answers into results.json, and puts that into words.
#pragma once

#include <string>
#include <vector>

#include "cmacsim/verify/coverage_json.hpp"

namespace cmacsim::verify {

class Gathering {
 public:
  // `replay_options` are those, beside the build and the case, that repeat a failure.
  Gathering(uint64_t seed, std::vector<std::string> replay_options)
      : seed_(seed), replay_options_(std::move(replay_options)) {}

  void add(size_t index, const std::string& build, const Json& answer);
  bool has_failure() const { return !failure_.is_null(); }
  Json results() const;

 private:
  uint64_t seed_;
  std::vector<std::string> replay_options_;
  std::map<size_t, Json> builds_;
  Json traffic_ = Json::object();
  testbench::BinHits bins_{};
  testbench::CodeCoverage code_;
  Json failure_;
};

std::string summary(const Json& results);

}  // namespace cmacsim::verify
