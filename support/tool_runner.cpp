#include "support/tool_runner.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iterator>

#include "support/errors.hpp"
#include "support/process.hpp"

namespace cmacsim {

namespace fs = std::filesystem;

namespace {

fs::path new_scratch_folder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error) throw ToolError("TMPDIR is not a folder; set it to one, or unset it");
  std::string name = absolute(parent) / "cmacsim-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot create " + name);
  }
  return name;
}

}  // namespace

struct RunningTool::Process {
  process::pipe input;
  process::ipstream output;
  process::child child;
};

RunningTool::RunningTool(const std::vector<std::string>& command, const fs::path& directory)
    : process_(std::make_unique<Process>()) {
  const std::string& name = command.front();
  const boost::filesystem::path program =
      name.find('/') == std::string::npos ? process::search_path(name) : name;
  if (program.empty()) {
    throw ToolError(fmt::format("{} is not on the PATH; install it (on Debian, apt install {})",
                                name, name == "sta" ? "opensta" : name));
  }
  // The tool's own temporary files then go with the folder. The path is relative because Yosys
  // puts it in a shell command without quotes.
  process::environment environment = boost::this_process::environment();
  if (is_temporary(directory)) environment["TMPDIR"] = ".";
  auto& [input, output, child] = *process_;
  // Another tool must not hold this one's input open.
  fcntl(input.native_sink(), F_SETFD, FD_CLOEXEC);
  child = process::child(
      process::exe = program, process::args = std::vector(command.begin() + 1, command.end()),
      process::start_dir = directory.string(), environment,
      process::extend::on_exec_setup = [](auto&) { prctl(PR_SET_PDEATHSIG, SIGTERM); },
      process::std_in<input, (process::std_out & process::std_err)> output);
}

RunningTool::~RunningTool() = default;

ToolResult RunningTool::finish() {
  auto& [input, output, child] = *process_;
  input.close();
  std::string text(std::istreambuf_iterator<char>(output), {});
  child.wait();
  return {child.exit_code(), std::move(text)};
}

ScratchFolder::ScratchFolder(const SignalsHeld&) : Temporary(new_scratch_folder()) {}

}  // namespace cmacsim
