#include "support/tool_runner.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/io.hpp>
#include <boost/process/pipe.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>

#include "support/errors.hpp"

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

fs::path cache_root() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  if (cache != nullptr && *cache == '/') return fs::path(cache) / "cmacsim";
  if (home != nullptr) return fs::path(home) / ".cache/cmacsim";
  throw ToolError("there is no place for the cache; set XDG_CACHE_HOME or HOME");
}

std::string cache_digest(const std::string& text) {
  return to_string(boost::uuids::name_generator_sha1(boost::uuids::ns::oid())(text));
}

// An empty file, whose name says that these bytes were stored as `entry`. Unlike a checksum beside
// the entry, it cannot fall out of step when two runs store at once.
fs::path cache_seal(const fs::path& entry, const fs::path& content) {
  std::ostringstream sealed;
  sealed << entry.parent_path().filename() << entry.filename()
         << std::ifstream(content, std::ios::binary).rdbuf();
  return cache_root() / "seals" / cache_digest(sealed.str());
}

}  // namespace

ToolResult run_tool(const std::vector<std::string>& command, const fs::path& directory) {
  namespace process = boost::process;
  const std::string& name = command.front();
  const boost::filesystem::path program =
      name.find('/') == std::string::npos ? process::search_path(name) : name;
  if (program.empty()) {
    throw ToolError(
        fmt::format("{0} is not on the PATH; install it (on Debian, apt install {0})", name));
  }
  // The tool's own temporary files then go with the folder. The path is relative because Yosys
  // puts it in a shell command without quotes.
  process::environment environment = boost::this_process::environment();
  if (is_temporary(directory)) environment["TMPDIR"] = ".";
  process::ipstream output;
  process::child child(
      process::exe = program, process::args = std::vector(command.begin() + 1, command.end()),
      process::start_dir = directory.string(), environment,
      process::extend::on_exec_setup = [](auto&) { prctl(PR_SET_PDEATHSIG, SIGTERM); },
      process::std_in<process::null, (process::std_out & process::std_err)> output);
  std::string text(std::istreambuf_iterator<char>(output), {});
  child.wait();
  return {child.exit_code(), std::move(text)};
}

ScratchFolder::ScratchFolder(const SignalsHeld&) : Temporary(new_scratch_folder()) {}

fs::path cache_entry(const std::string& kind, const std::string& ingredients) {
  // Version 0.1 may share the cache, and does not seal its entries.
  fs::path entry = cache_root() / kind / cache_digest("sealed\n" + ingredients);
  if (is_regular_file(entry) && !is_whole_in_cache(entry)) remove(entry);
  return entry;
}

bool is_whole_in_cache(const fs::path& file) {
  return is_regular_file(file) && exists(cache_seal(file, file));
}

void store_in_cache(const fs::path& file, const fs::path& entry) {
  const fs::path seal = cache_seal(entry, file);
  fs::create_directories(seal.parent_path());
  if (!std::ofstream(seal)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + seal.string());
  }
  fs::create_directories(entry.parent_path());
  const Temporary partial(fmt::format("{}.{}", entry.string(), getpid()));
  fs::copy_file(file, partial.path(), fs::copy_options::overwrite_existing);
  fs::rename(partial.path(), entry);
}

}  // namespace cmacsim
