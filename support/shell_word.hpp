// For every command that cmacsim prints for the user to paste.
#pragma once

#include <string>

namespace cmacsim {

// Each gives `text` as one word of a POSIX shell. The second quotes it only if it has to.
std::string in_single_quotes(const std::string& text);
std::string shell_word(const std::string& text);

}  // namespace cmacsim
