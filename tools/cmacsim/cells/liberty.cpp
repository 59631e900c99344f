#include "cmacsim/cells/liberty.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "table/text_file.hpp"

namespace cmacsim::cells {
namespace {

class LibertyParser {
 public:
  explicit LibertyParser(const std::filesystem::path& file) try : file_(file) {
    table::TextFile source(file);
    for (std::string_view piece = source.read(); !piece.empty(); piece = source.read())
      text_ += piece;
  } catch (const InputError&) {
    throw InputError(file.string(), "the library cannot be read as text",
                     "Check the path, and give a Liberty file that is not compiled or compressed");
  }

  Group library() {
    Group whole;
    skip_blanks();
    if (!starts_with(rest(), "library")) refuse("it does not start with library (NAME) {");
    statement(whole, 0);
    if (whole.groups.empty()) refuse("the library has no body");
    return std::move(whole.groups[0]);
  }

 private:
  static constexpr std::string_view kBlanks = " \t\r\n\\";

  std::string_view rest() const { return std::string_view(text_).substr(at_); }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(place(file_, line_), cause,
                     "Give a whole Liberty file as text, not compiled or compressed");
  }

  std::string take(size_t length) {
    const std::string_view taken = rest().substr(0, length);
    line_ += std::count(taken.begin(), taken.end(), '\n');
    at_ += taken.size();
    return std::string(taken);
  }

  void skip_blanks() {
    for (take(rest().find_first_not_of(kBlanks));; take(rest().find_first_not_of(kBlanks))) {
      const bool is_block = starts_with(rest(), "/*");
      if (!is_block && !starts_with(rest(), "//")) return;
      take(rest().find(is_block ? "*/" : "\n", 2));
      take(is_block ? 2 : 0);
    }
  }

  bool accept(char symbol) {
    skip_blanks();
    if (rest().empty()) refuse("the file ends inside a group");
    return rest()[0] == symbol && !take(1).empty();
  }

  std::string value(std::string_view ends) {
    const bool is_quoted = accept('"');
    const std::string text = take(rest().find_first_of(is_quoted ? "\"" : ends));
    if (is_quoted && take(1).empty()) refuse("a quotation mark is not closed");
    if (!is_quoted && text.empty()) refuse(in_quotes(rest().substr(0, 1)) + " is out of place");
    return std::string(trimmed(text));
  }

  void statement(Group& parent, int depth) {
    constexpr int kDeepest = 32;
    if (depth > kDeepest) refuse("groups are nested too deeply");
    Group group{value(" \t\r\n:;(){}"), {}, line_, {}, {}};
    if (accept(':')) {
      parent.attributes[group.kind] = {value(";}\r\n")};
    } else if (accept('(')) {
      for (; !accept(')'); accept(',')) group.names.push_back(value(",;){}\r\n"));
      if (accept('{')) {
        while (!accept('}')) {
          if (!accept(';')) statement(group, depth + 1);
        }
        parent.groups.push_back(std::move(group));
      } else {
        parent.attributes[group.kind] = std::move(group.names);
      }
    } else {
      refuse(fmt::format("{} has neither a value nor a body", in_quotes(group.kind)));
    }
  }

  const std::filesystem::path& file_;
  std::string text_;
  size_t at_ = 0;
  size_t line_ = 1;
};

}  // namespace

std::string Group::text(const std::string& attribute) const {
  const auto found = attributes.find(attribute);
  return found == attributes.end() || found->second.empty() ? "" : found->second[0];
}

std::vector<const Group*> Group::all(const std::string& of_kind) const {
  std::vector<const Group*> found;
  for (const Group& group : groups) {
    if (group.kind == of_kind) found.push_back(&group);
  }
  return found;
}

Group read_liberty(const std::filesystem::path& file) { return LibertyParser(file).library(); }

}  // namespace cmacsim::cells
