#include "support/shell_word.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace cmacsim {

std::string in_single_quotes(const std::string& text) {
  return "'" + boost::replace_all_copy(text, "'", R"('\'')") + "'";
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char each) {
    return std::isalnum(each) || std::string_view("-_./:,=").find(each) != std::string_view::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return text;
  return in_single_quotes(text);
}

}  // namespace cmacsim
