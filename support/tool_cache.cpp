#include "support/tool_cache.hpp"

#include <unistd.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <fstream>
#include <sstream>

#include "support/cleanup.hpp"
#include "support/errors.hpp"

namespace cmacsim {
namespace {

namespace fs = std::filesystem;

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
  const Temporary partial(entry.string() + "." + std::to_string(getpid()));
  fs::copy_file(file, partial.path(), fs::copy_options::overwrite_existing);
  fs::rename(partial.path(), entry);
}

}  // namespace cmacsim
