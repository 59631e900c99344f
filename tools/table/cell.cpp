#include "table/cell.hpp"

#include <fast_float/fast_float.h>
#include <unicode/unistr.h>

#include <cctype>
#include <cmath>
#include <optional>
#include <string>

#include "support/text.hpp"

namespace cmacsim::table {
namespace {

constexpr auto kNowhere = std::string_view::npos;
constexpr std::string_view kDigits = "0123456789";

// Whether `lead` can stand before a thousands separator.
bool can_lead_groups(std::string_view lead) {
  if (starts_with(lead, "-")) lead.remove_prefix(1);
  return !lead.empty() && lead.size() <= 3 && lead.front() != '0' &&
         std::all_of(lead.begin(), lead.end(), is_digit);
}

std::optional<Cell> parse_ungrouped(std::string_view text, char mark) {
  Cell cell;
  const char* end = text.data() + text.size();
  const auto parsed = fast_float::from_chars_advanced(
      text.data(), end, cell.value,
      fast_float::parse_options(fast_float::chars_format::general, mark));
  // A comma with no digit after it is a separator.
  if (text.back() == ',') return std::nullopt;
  if (parsed.ptr != end || parsed.ec == std::errc::invalid_argument) return std::nullopt;
  cell.kind = std::isfinite(cell.value) ? CellKind::kNumber : CellKind::kNotFinite;
  if (const auto at = text.find(mark); at != kNowhere) {
    cell.mark = mark == '.' ? DecimalMark::kPoint : DecimalMark::kComma;
    cell.ambiguous = at + 4 == text.size() && can_lead_groups(text.substr(0, at)) &&
                     text.find_first_not_of(kDigits, at + 1) == kNowhere;
  }
  return cell;
}

// Reads 1,234.5 with `group` a comma and `mark` a point.
std::optional<Cell> parse_grouped(std::string_view text, char group, char mark) {
  std::size_t at = text.find(group);
  if (at == kNowhere || !can_lead_groups(text.substr(0, at))) return std::nullopt;
  std::string digits(text.substr(0, at));
  for (; at < text.size() && text[at] == group; at += 4) {
    if (std::min(text.find_first_not_of(kDigits, at + 1), text.size()) != at + 4) {
      return std::nullopt;
    }
    digits += text.substr(at + 1, 3);
  }
  auto cell = parse_ungrouped(digits.append(text.substr(at)), mark);
  if (cell) {
    cell->ambiguous = false;
    if (group != '\'') cell->mark = mark == '.' ? DecimalMark::kPoint : DecimalMark::kComma;
  }
  return cell;
}

// Typographic signs and separators, and Fortran's exponent letter, in their plain forms.
std::string with_plain_signs(std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> kForms[] = {
      {"\u2212", "-"}, {"\u00a0", "'"}, {"\u202f", "'"}, {"\u2009", "'"},
      {"\u2019", "'"}, {"D+", "e+"},    {"D-", "e-"}};
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  std::string plain(text);
  for (const auto& [from, to] : kForms) {
    for (auto at = plain.find(from); at != kNowhere; at = plain.find(from, at)) {
      plain.replace(at, from.size(), to);
    }
  }
  return plain;
}

bool says_missing(std::string_view text) {
  constexpr std::size_t kLongestWord = 7;
  if (text.size() > kLongestWord) return false;
  std::string word(text);
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return is_one_of(word, {"na", "n/a", "null", "none", "?", "-", ".", "#n/a", "#div/0!", "#value!",
                          "#num!", "#ref!", "#name?"});
}

// Not folded(), to which "-" and "_" are alike.
std::string caseless(std::string_view text) {
  std::string result;
  return icu::UnicodeString::fromUTF8(text).foldCase().toUTF8String(result);
}

}  // namespace

Cell parse_cell(std::string_view text) {
  constexpr std::size_t kLongestNumber = 400;
  if (text.empty()) return {CellKind::kMissing};
  if (auto cell = parse_ungrouped(text, '.')) return *cell;
  if (auto cell = parse_ungrouped(text, ',')) return *cell;
  if (says_missing(text)) return {CellKind::kMissing};
  if (text.size() > kLongestNumber || std::isalpha(static_cast<unsigned char>(text[0])) != 0) {
    return {};
  }
  const std::string plain = with_plain_signs(text);
  for (const char mark : {'.', ','}) {
    if (auto cell = parse_ungrouped(plain, mark)) return *cell;
    if (auto cell = parse_grouped(plain, mark == '.' ? ',' : '.', mark)) return *cell;
    if (auto cell = parse_grouped(plain, '\'', mark)) return *cell;
  }
  return {};
}

bool holds_number(std::string_view text) {
  const CellKind kind = parse_cell(text).kind;
  return kind == CellKind::kNumber || kind == CellKind::kNotFinite;
}

bool is_decorated_number(std::string_view text) {
  const auto start = text.find_first_of(kDigits);
  if (start == kNowhere) return false;
  auto prefix = trimmed(text.substr(0, start));
  if (!prefix.empty() && prefix.back() == '-') prefix.remove_suffix(1);
  if (!is_one_of(prefix, {"", "(", "<", ">", "~", "$", "-$", "€", "£", "¥", "₹"})) return false;
  if (parse_grouped(text, ' ', ',') || parse_grouped(text, ' ', '.')) return true;
  const auto end = std::min(text.find_first_not_of("0123456789.,", start), text.size());
  // Dates and times go on to further digits. A unit ends in one at most, as in m/s2.
  const auto rest = text.substr(end);
  const auto next_digit = rest.find_first_of(kDigits);
  return parse_cell(text.substr(start, end - start)).kind == CellKind::kNumber &&
         (next_digit == kNowhere || (rest.front() == ' ' && next_digit + 1 == rest.size()));
}

MissingMarkers::MissingMarkers(const std::vector<std::string>& markers) {
  for (const std::string& marker : markers) {
    texts_.push_back(caseless(trimmed(marker)));
    const Cell cell = parse_cell(trimmed(marker));
    if (cell.kind == CellKind::kNumber) values_.push_back(cell.value);
  }
}

bool MissingMarkers::has_text(std::string_view text) const {
  return !empty() && std::find(texts_.begin(), texts_.end(), caseless(text)) != texts_.end();
}

bool MissingMarkers::has_value(double value) const {
  return std::find(values_.begin(), values_.end(), value) != values_.end();
}

}  // namespace cmacsim::table
