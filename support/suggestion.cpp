#include "support/suggestion.hpp"

#include <algorithm>
#include <numeric>

#include "support/text.hpp"

namespace cmacsim {
namespace {

size_t edit_distance(const std::string& from, const std::string& to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string last_word(const std::string& name) { return name.substr(name.rfind('.') + 1); }

// In half letters. A key in the wrong section, or with a word too many or too few, is near too.
size_t name_distance(const std::string& given, const std::string& known) {
  const std::string word = last_word(given);
  const std::string known_word = last_word(known);
  const bool overlaps = word.size() > 3 && (word.find(known_word) != std::string::npos ||
                                            known_word.find(word) != std::string::npos);
  const bool is_cut_short = word != given && starts_with(known, given);
  return std::min({is_cut_short ? size_t{2} : SIZE_MAX, 2 * edit_distance(given, known),
                   3 + 3 * edit_distance(word, known_word), overlaps ? size_t{5} : SIZE_MAX});
}

}  // namespace

std::string suggestion(const std::string& name, const std::vector<std::string>& known,
                       const std::string& otherwise) {
  constexpr size_t kTooFar = 7;
  size_t least = kTooFar;
  std::string sentence = otherwise;
  for (const std::string& each : known) {
    const size_t distance = name_distance(folded(name), folded(each));
    if (distance >= least) continue;
    least = distance;
    sentence = "Did you mean " + each + "?";
  }
  return sentence;
}

}  // namespace cmacsim
