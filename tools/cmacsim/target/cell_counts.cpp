#include "cmacsim/target/cell_counts.hpp"

#include <fmt/format.h>

#include <set>

#include "cmacsim/target/memories.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

// By the start of a type's name; the first that matches counts.
// clang-format off
constexpr std::pair<const char*, Resources> kFpgaCells[] = {
    {"SB_LUT4", {1}}, {"SB_DFF", {0, 1}}, {"SB_RAM40", {0, 0, 1}}, {"SB_MAC16", {0, 0, 0, 1}},
    {"SB_SPRAM", {0, 0, 0, 0, 1}},
    {"LUT", {1}}, {"CCU2C", {2}}, {"TRELLIS_DPR", {6}}, {"TRELLIS_FF", {0, 1}},
    {"DP16KD", {0, 0, 1}}, {"PDPW16KD", {0, 0, 1}}, {"MULT18X18D", {0, 0, 0, 1}},
    {"INV", {1}}, {"SRL", {1}}, {"FD", {0, 1}}, {"RAMB18", {0, 0, 1}}, {"RAMB36", {0, 0, 2}},
    {"RAM64X1S", {1}}, {"RAM64X1D", {2}}, {"RAM128X1S", {2}}, {"RAM", {4}}, {"DSP48", {0, 0, 0, 1}}};
// clang-format on

void count_on_fpga(const cells::Netlist& netlist, bool packs_flip_flops, Synthesis& counts) {
  std::set<cells::Net> free_luts;
  for (const cells::Cell& cell : netlist.cells) {
    if (cell.type == "SB_LUT4") free_luts.insert(cell.outputs.at("O").at(0));
  }
  Resources& used = counts.used;
  for (const cells::Cell& cell : netlist.cells) {
    const auto* found =
        std::find_if(std::begin(kFpgaCells), std::end(kFpgaCells),
                     [&](const auto& each) { return starts_with(cell.type, each.first); });
    if (found == std::end(kFpgaCells)) continue;
    Resources takes = found->second;
    if (packs_flip_flops && takes.flip_flops != 0)
      takes.logic_cells = 1 - free_luts.erase(cell.inputs.at("D").at(0));
    counts.luts += cell.type.find("LUT") != std::string::npos;
    counts.area_by_block[cell.block] += takes.logic_cells;
    for (const auto member :
         {&Resources::logic_cells, &Resources::flip_flops, &Resources::ram_blocks,
          &Resources::dsp_blocks, &Resources::single_port_rams}) {
      used.*member += takes.*member;
    }
  }
}

void count_on_cells(const cells::Netlist& netlist, const Target& target, Synthesis& counts) {
  for (const cells::Cell& cell : netlist.cells) {
    if (cell.rows != 0) {
      ++counts.used.ram_blocks;
      counts.macros_um2 += macro_for(cell.rows, cell.inputs.at("write_data_i").size(),
                                     cell.inputs.count("address_i") != 0, false, target)
                               .area_um2;
      continue;
    }
    const double area = target.library->types.at(cell.type).area_um2;
    ++counts.used.logic_cells;
    counts.used.flip_flops += cell.is_clocked;
    counts.logic_um2 += area;
    counts.area_by_block[cell.block] += area;
  }
}

std::string end_of_path(const cells::Netlist& netlist, const std::string& name) {
  // nextpnr adds a suffix to the cell that it packs others with.
  for (const std::string& wanted : {name, name.substr(0, name.rfind('_'))}) {
    for (const cells::Cell& cell : netlist.cells) {
      if (cell.name != wanted) continue;
      const size_t core = cell.owner.find(".core.");
      return core == std::string::npos ? "the bus port" : cell.owner.substr(core + 6);
    }
  }
  return starts_with(name, "weight_sram") ? "the weights' macro"
         : starts_with(name, "table")     ? "a table's macro"
                                          : "a port";
}

}  // namespace

Synthesis count_cells(const cells::Netlist& netlist, const Target& target) {
  Synthesis counts;
  if (target.device->is_cells()) {
    count_on_cells(netlist, target, counts);
  } else {
    count_on_fpga(netlist, target.device->is_placed(), counts);
  }
  return counts;
}

std::string path_between(const cells::Netlist& netlist, const std::string& from,
                         const std::string& to) {
  return fmt::format("from {} to {}", end_of_path(netlist, from), end_of_path(netlist, to));
}

}  // namespace cmacsim
