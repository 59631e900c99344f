#include "rv32/source_map.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fmt/format.h>

#include <boost/core/demangle.hpp>

namespace cmacsim::rv32 {
namespace {

std::string text_or_empty(const char* text) { return text == nullptr ? "" : text; }

/// The prefix test keeps a C function named "f" from being read as the type "float".
std::string demangled(const std::string& name) {
  return name.rfind("_Z", 0) == 0 ? boost::core::demangle(name.c_str()) : name;
}

std::string function_name(Dwarf_Die* function) {
  Dwarf_Attribute attribute;
  const char* linkage_name =
      dwarf_formstring(dwarf_attr_integrate(function, DW_AT_linkage_name, &attribute));
  return linkage_name != nullptr ? demangled(linkage_name) : text_or_empty(dwarf_diename(function));
}

Dwarf_Word number_attribute(Dwarf_Die* die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  dwarf_formudata(dwarf_attr(die, name, &attribute), &value);
  return value;
}

/// Appends the functions below `parent` that hold `pc`, innermost first, and says whether it has
/// reached the one that is not inlined. dwarf_getscopes would miss lambdas, whose entries lie
/// inside a function that does not hold their code.
bool find_functions(Dwarf_Die* parent, std::uint32_t pc, std::vector<Dwarf_Die>& functions) {
  Dwarf_Die die;
  for (int end = dwarf_child(parent, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
    if (find_functions(&die, pc, functions)) return true;
    const int tag = dwarf_tag(&die);
    const bool is_function = tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine;
    if (!is_function || dwarf_haspc(&die, pc) != 1) continue;
    functions.push_back(die);
    return tag == DW_TAG_subprogram;
  }
  return false;
}

std::vector<SourceFrame> locate_in_unit(Dwarf_Die* unit, std::uint32_t pc) {
  SourceFrame frame;
  frame.pc = pc;
  if (Dwarf_Line* line = dwarf_getsrc_die(unit, pc)) {
    frame.file = text_or_empty(dwarf_linesrc(line, nullptr, nullptr));
    dwarf_lineno(line, &frame.line);
  }
  std::vector<Dwarf_Die> functions;
  find_functions(unit, pc, functions);
  if (functions.empty()) return {frame};

  Dwarf_Files* files = nullptr;
  dwarf_getsrcfiles(unit, &files, nullptr);
  std::vector<SourceFrame> frames;
  for (Dwarf_Die& function : functions) {
    frame.function = function_name(&function);
    frame.inlined = dwarf_tag(&function) == DW_TAG_inlined_subroutine;
    frames.push_back(frame);
    // An inlined function records the place in its caller.
    const Dwarf_Word file = number_attribute(&function, DW_AT_call_file);
    frame.file = text_or_empty(dwarf_filesrc(files, file, nullptr, nullptr));
    frame.line = static_cast<int>(number_attribute(&function, DW_AT_call_line));
  }
  return frames;
}

}  // namespace

SourceMap::SourceMap(const ElfFile& elf)
    : elf_(elf), dwarf_(dwarf_begin_elf(elf.handle(), DWARF_C_READ, nullptr), dwarf_end) {}

std::string SourceMap::function_symbol(std::uint32_t pc) const {
  for (const Symbol& symbol : elf_.symbols()) {
    if (symbol.is_code && symbol.range.overlaps({pc, 1})) return demangled(symbol.name);
  }
  return "";
}

std::vector<SourceFrame> SourceMap::locate(std::uint32_t pc) const {
  std::vector<SourceFrame> frames(1);
  frames[0].pc = pc;
  // The DWARF of functions that the linker dropped stays behind, at addresses from 0.
  if (pc < kRamBase) return frames;

  Dwarf_CU* unit = nullptr;
  Dwarf_Die die;
  while (dwarf_get_units(dwarf_.get(), unit, &unit, nullptr, nullptr, &die, nullptr) == 0) {
    if (dwarf_haspc(&die, pc) != 1) continue;
    frames = locate_in_unit(&die, pc);
    break;
  }
  if (frames.back().function.empty()) frames.back().function = function_symbol(pc);
  return frames;
}

std::vector<SourceFrame> SourceMap::backtrace(const std::vector<std::uint32_t>& call_chain) const {
  std::vector<SourceFrame> frames;
  for (const std::uint32_t pc : call_chain) {
    const std::vector<SourceFrame> more = locate(pc);
    frames.insert(frames.end(), more.begin(), more.end());
  }
  return frames;
}

std::string describe(const SourceFrame& frame) {
  const std::string place =
      frame.file.empty() ? "" : fmt::format(" at {}:{}", frame.file, frame.line);
  return fmt::format("{}{} ({})", frame.function.empty() ? "unknown function" : frame.function,
                     place, frame.inlined ? "inlined" : fmt::format("pc {:#010x}", frame.pc));
}

}  // namespace cmacsim::rv32
