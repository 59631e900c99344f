#include "cmacsim/output/report.hpp"

#include "support/errors.hpp"
#include "support/resources.hpp"

namespace cmacsim {
namespace {

constexpr const char* kInput = "report-input.json";

const char* python() {
  const char* chosen = std::getenv("CMACSIM_PYTHON");
  return chosen != nullptr ? chosen : CMACSIM_PYTHON;
}

}  // namespace

Report::Report(OutputFolder& folder)
    : folder_(folder),
      drawer_({python(), resource_dir() / "tools/report", "--wait", absolute(folder.staged(kInput)),
               absolute(folder.staged("report.html"))}) {}

void Report::write(const Json& input) {
  folder_.open(kInput) << json_text(input);
  folder_.close(kInput);
  const ToolResult drawn = drawer_.finish();
  if (drawn.status != 0) {
    throw InputError(drawn.output +
                     "report.html could not be drawn. It needs python3-matplotlib and "
                     "python3-jinja2; --no-report leaves it out.");
  }
  remove(folder_.staged(kInput));
}

}  // namespace cmacsim
