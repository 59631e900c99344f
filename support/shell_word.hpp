// For every command that cmacsim prints for the user to paste.
#pragma once

#include <string>

namespace cmacsim {

// `text` as one word of a POSIX shell, quoted only if it has to be.
std::string shell_word(const std::string& text);

}  // namespace cmacsim
