// Recognises by their content the files of version 0.1, which kept no list of what it wrote.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cmacsim {

std::vector<std::string> recognise_unlisted_files(const std::filesystem::path& folder);

}  // namespace cmacsim
