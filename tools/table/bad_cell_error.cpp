#include "table/bad_cell_error.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <iomanip>
#include <sstream>
#include <utility>

namespace cmacsim::table {
namespace {

std::string as_shell_word(const std::string& text) {
  return "'" + boost::replace_all_copy(text, "'", R"('\'')") + "'";
}

std::string remedy_in_scenario(const std::vector<std::string>& markers) {
  const std::string others =
      "a plain number there, delete the row, or choose other columns with data.inputs and "
      "data.targets";
  if (markers.empty()) return "Write " + others;
  std::ostringstream list;
  for (const std::string& marker : markers) {
    list << (&marker == markers.data() ? "" : ", ") << std::quoted(marker);
  }
  return fmt::format("Add --set {} to skip such rows. Or write {}",
                     as_shell_word("data.missing=[" + list.str() + "]"), others);
}

}  // namespace

BadCellError::BadCellError(std::string place, std::string cause, std::vector<std::string> markers)
    : InputError(place, cause, remedy_in_scenario(markers)),
      place_(std::move(place)),
      cause_(std::move(cause)),
      markers_(std::move(markers)) {}

InputError BadCellError::for_option(const std::string& option) const {
  const std::string others = "a plain number there, or delete the row";
  if (markers_.empty()) return {place_, cause_, "Write " + others};
  std::string words;
  for (const std::string& marker : markers_) {
    // After a space, -inf would be taken for an option; after "=", nothing would be taken for none.
    words += fmt::format(" {}{}{}", option, marker.empty() ? ' ' : '=', as_shell_word(marker));
  }
  return {place_, cause_,
          fmt::format("Add{} to give such rows no prediction. Or write {}", words, others)};
}

}  // namespace cmacsim::table
