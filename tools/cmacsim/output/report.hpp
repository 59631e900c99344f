// report.html, which tools/report draws.
#pragma once

#include "support/json.hpp"
#include "support/output_folder.hpp"
#include "support/tool_runner.hpp"

namespace cmacsim {

// Make it before the work, so that Python loads its libraries meanwhile.
class Report {
 public:
  explicit Report(OutputFolder& folder);

  // Stages it. `input` has "title", "results" and the series to draw. Throws InputError.
  void write(const Json& input);

 private:
  OutputFolder& folder_;
  RunningTool drawer_;
};

}  // namespace cmacsim
