#include "table/bad_cell_error.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>
#include <utility>

#include "support/shell_word.hpp"

namespace cmacsim::table {
namespace {

std::string remedy_in_scenario(const std::vector<std::string>& markers, const std::string& wanted) {
  const std::string others = wanted +
                             " there, delete the row, or choose other columns with data.inputs and "
                             "data.targets";
  if (markers.empty()) return "Write " + others;
  std::ostringstream list;
  for (const std::string& marker : markers) {
    list << (&marker == markers.data() ? "" : ", ") << std::quoted(marker);
  }
  return fmt::format("Add --set {} to skip such rows. Or write {}",
                     in_single_quotes("data.missing=[" + list.str() + "]"), others);
}

}  // namespace

BadCellError::BadCellError(std::string place, std::string cause, std::vector<std::string> markers,
                           const std::string& wanted)
    : InputError(place, cause, remedy_in_scenario(markers, wanted)),
      place_(std::move(place)),
      cause_(std::move(cause)),
      markers_(std::move(markers)),
      wanted_(wanted) {}

InputError BadCellError::for_option(const std::string& option) const {
  const std::string others = wanted_ + " there, or delete the row";
  if (markers_.empty()) return {place_, cause_, "Write " + others};
  std::string words;
  for (const std::string& marker : markers_) {
    // After a space, -inf would be taken for an option; after "=", nothing would be taken for none.
    words += fmt::format(" {}{}{}", option, marker.empty() ? ' ' : '=', in_single_quotes(marker));
  }
  return {place_, cause_,
          fmt::format("Add{} to give such rows no prediction. Or write {}", words, others)};
}

}  // namespace cmacsim::table
