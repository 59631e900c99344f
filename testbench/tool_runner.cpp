#include "testbench/tool_runner.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/pipe.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <cstdlib>
#include <iterator>

#include "testbench/simulation_options.hpp"

namespace cmacsim::testbench {

namespace fs = std::filesystem;

ToolResult run_tool(const std::vector<std::string>& command, const fs::path& directory) {
  namespace process = boost::process;
  const std::string& name = command.front();
  const boost::filesystem::path program =
      name.find('/') == std::string::npos ? process::search_path(name) : name;
  if (program.empty()) {
    throw RtlError(
        fmt::format("{0} is not on the PATH; install it (on Debian, apt install {0})", name));
  }
  process::ipstream output;
  process::child child(
      process::exe = program, process::args = std::vector(command.begin() + 1, command.end()),
      process::start_dir = directory.string(),
      process::std_in<process::null, (process::std_out & process::std_err)> output);
  std::string text(std::istreambuf_iterator<char>(output), {});
  child.wait();
  return {child.exit_code(), std::move(text)};
}

ScratchFolder::ScratchFolder() {
  std::string name = fs::temp_directory_path() / "cmacsim-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot create " + name);
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path cache_entry(const std::string& kind, const std::string& ingredients) {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  if ((cache == nullptr || *cache != '/') && home == nullptr) {
    throw RtlError("there is no place for the cache; set XDG_CACHE_HOME or HOME");
  }
  const fs::path root = cache != nullptr && *cache == '/' ? cache : fs::path(home) / ".cache";
  const boost::uuids::name_generator_sha1 digest(boost::uuids::ns::oid());
  return root / "cmacsim" / kind / to_string(digest(ingredients));
}

void store_in_cache(const fs::path& file, const fs::path& entry) {
  fs::create_directories(entry.parent_path());
  const fs::path partial = fmt::format("{}.{}", entry.string(), getpid());
  fs::copy_file(file, partial, fs::copy_options::overwrite_existing);
  fs::rename(partial, entry);
}

}  // namespace cmacsim::testbench
