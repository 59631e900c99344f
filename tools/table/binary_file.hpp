#pragma once

#include <filesystem>
#include <string_view>

namespace cmacsim::table {

// Throws InputError, saying how to get a table, if the start of a file is not text.
void refuse_binary_file(const std::filesystem::path& path, std::string_view start);

}  // namespace cmacsim::table
