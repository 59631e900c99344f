// Keeps what outside programs make, from one run to the next.
#pragma once

#include <filesystem>
#include <string>

namespace cmacsim {

// The place under XDG_CACHE_HOME for what is made from `ingredients`. A damaged file there is
// removed, so one that exists can be used.
std::filesystem::path cache_entry(const std::string& kind, const std::string& ingredients);

// For a file in an entry that is a folder: whether it is as store_in_cache() left it.
bool is_whole_in_cache(const std::filesystem::path& file);

// Copies a file into the cache in one step, so that runs side by side never see half of it.
void store_in_cache(const std::filesystem::path& file, const std::filesystem::path& entry);

}  // namespace cmacsim
