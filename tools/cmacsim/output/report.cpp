#include "cmacsim/output/report.hpp"

#include "support/errors.hpp"
#include "support/resources.hpp"
#include "support/tool_runner.hpp"

namespace cmacsim {

void write_report(OutputFolder& folder, const Json& input) {
  const std::string input_name = "report-input.json";
  folder.open(input_name) << json_text(input);
  folder.close(input_name);
  const std::filesystem::path input_path = absolute(folder.staged(input_name));
  const char* python = std::getenv("CMACSIM_PYTHON");
  const ToolResult drawn =
      run_tool({python != nullptr ? python : CMACSIM_PYTHON, resource_dir() / "tools/report",
                input_path, absolute(folder.staged("report.html"))});
  if (drawn.status != 0) {
    throw InputError(drawn.output +
                     "report.html could not be drawn. It needs python3-matplotlib and "
                     "python3-jinja2; --no-report leaves it out.");
  }
  remove(input_path);
}

}  // namespace cmacsim
