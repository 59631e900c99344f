#include "cmacsim/cells/truth_table.hpp"

#include <algorithm>
#include <stdexcept>

namespace cmacsim::cells {
namespace {

// Inversion binds most tightly, then XOR, then AND, which a space also stands for, then OR.
class FunctionReader {
 public:
  FunctionReader(std::string_view text, const std::map<std::string, TruthTable>& names)
      : rest_(text), names_(names) {}

  TruthTable whole() {
    const TruthTable table = sum();
    if (!rest_.empty()) throw std::invalid_argument("its brackets do not match");
    return table;
  }

 private:
  bool accept(std::string_view symbols) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    const bool found = !rest_.empty() && symbols.find(rest_[0]) != std::string_view::npos;
    rest_.remove_prefix(found);
    return found;
  }

  TruthTable sum() {
    TruthTable table = product();
    while (accept("+|")) table |= product();
    return table;
  }

  TruthTable product() {
    TruthTable table = parity();
    while (accept("&*") || (!rest_.empty() && rest_.find_first_of("+|)") != 0)) table &= parity();
    return table;
  }

  TruthTable parity() {
    TruthTable table = operand();
    while (accept("^")) table ^= operand();
    return table;
  }

  TruthTable operand() {
    if (accept("!")) return ~operand();
    TruthTable table = 0;
    if (accept("(")) {
      table = sum();
      if (!accept(")")) throw std::invalid_argument("its brackets do not match");
    } else {
      const std::string name(rest_.substr(0, rest_.find_first_of(" !'^&*+|()")));
      rest_.remove_prefix(name.size());
      if (names_.count(name) == 0 && name != "0" && name != "1")
        throw std::invalid_argument("it names something that is not a pin");
      table = name == "0" ? 0 : name == "1" ? ~TruthTable{0} : names_.at(name);
    }
    while (accept("'")) table = ~table;
    return table;
  }

  std::string_view rest_;
  const std::map<std::string, TruthTable>& names_;
};

}  // namespace

TruthTable variable(size_t number) {
  TruthTable table = 0;
  for (size_t row = 0; row < 1U << kMostVariables; ++row) table |= (row >> number & 1) << row;
  return table;
}

TruthTable truth_table(const std::string& function,
                       const std::map<std::string, TruthTable>& names) {
  constexpr size_t kLongest = 2000;  // bounds the recursion
  if (function.size() > kLongest) throw std::invalid_argument("it is too long");
  return FunctionReader(function, names).whole();
}

}  // namespace cmacsim::cells
