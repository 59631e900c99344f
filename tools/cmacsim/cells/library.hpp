// What a library of standard cells says of each one's function, area and energy.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cmacsim/cells/truth_table.hpp"

namespace cmacsim::cells {

// A straight line through each pair of neighbouring points, and on beyond the outer ones.
struct Curve {
  std::vector<double> x;
  std::vector<double> y;

  double at(double where) const;
};

struct InputPin {
  std::string name;
  double load_pf = 0;
  double toggle_pj = 0;  // inside the cell
};

struct OutputPin {
  std::string name;
  TruthTable function = 0;      // of the inputs in their order, and then of a flip-flop's state
  std::vector<Curve> energies;  // of each edge and cause, by load

  double toggle_pj(double load_pf) const;  // inside the cell
};

struct CellType {
  double area_um2 = 0;
  double leakage_nw = 0;
  std::vector<InputPin> inputs;
  std::vector<OutputPin> outputs;
  std::optional<TruthTable> next_state;  // of a flip-flop
  std::string unusable;                  // why it cannot be simulated, if so
};

// The smallest one. It is the yardstick that carries estimates from one library to another.
struct FlipFlop {
  double area_um2 = 0;
  double delay_ns = 0;  // from the clock, driving as much as four clock pins
  double clock_pj = 0;  // in each cycle
  double leakage_nw = 0;
  double clock_pf = 0;
};

// Energies are those at one slew, that of the flip-flop's output.
struct Library {
  std::filesystem::path file;
  double volts = 0;
  std::map<std::string, CellType> types;
  FlipFlop flip_flop;
  std::string buffer;  // the smallest

  double charging_pj(double load_pf) const { return load_pf * volts * volts / 2; }
};

// Throws InputError.
Library read_library(const std::filesystem::path& file);

}  // namespace cmacsim::cells
