#include "cmacsim/target/estimator.hpp"

#include <cmath>

#include "cmacsim/target/memories.hpp"
#include "cmacsim/target/top_module.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim {
namespace {

constexpr std::array kTechnologyNames = {"ice40", "ultraplus", "ecp5", "series7", "cells"};

// A term that no run has measured keeps its nominal size.
Terms scaled(Terms terms, const Coefficients& coefficients, const std::string& fit) {
  const auto factors = coefficients.find(fit);
  for (Term& term : terms) {
    if (factors != coefficients.end() && factors->second.count(term.name) != 0)
      term.nominal *= factors->second.at(term.name);
  }
  return terms;
}

double norm(const Terms& terms, double power = 1) {
  double sum = 0;
  for (const Term& term : terms) sum += std::pow(term.nominal, power);
  return std::pow(sum, 1 / power);
}

}  // namespace

// The iCE40s have the same logic cell.
std::string area_fit(Technology technology) {
  if (technology == Technology::kUltraPlus) technology = Technology::kIce40;
  return std::string("area_") + kTechnologyNames.at(static_cast<size_t>(technology));
}

std::string clock_fit(Technology technology) {
  return std::string("clock_") + kTechnologyNames.at(static_cast<size_t>(technology));
}

std::filesystem::path calibration_dir() { return resource_dir() / "rtl" / "synthesis"; }

const Coefficients& fitted_coefficients() {
  static const Coefficients coefficients =
      nlohmann::json::parse(testbench::read_source(calibration_dir(), "coefficients.json").text);
  return coefficients;
}

double area_unit(const Target& target) {
  return target.library ? target.library->flip_flop.area_um2 : 1;
}

double time_unit(const Target& target) {
  return target.library ? target.library->flip_flop.delay_ns : 1;
}

Footprint estimate(const core::Design& design, const Target& target,
                   const Coefficients& coefficients) {
  const Device& device = *target.device;
  const Terms nominal = area_terms(design, target);
  const Terms parts = scaled(nominal, coefficients, area_fit(device.technology));
  const MemoryPlan memories = plan_memories(design, target);
  Footprint result;
  for (const Term& part : parts)
    result.area_by_block[part.block] += area_unit(target) * part.nominal;
  result.used = {0, static_cast<uint32_t>(norm(scaled(nominal, coefficients, kFlipFlopFit))),
                 memories.ram_blocks, dsp_blocks(design, device), memories.single_port_rams};
  if (device.is_cells()) {
    result.logic_um2 = area_unit(target) * norm(parts);
    result.macros_um2 = memories.macros_um2;
  } else {
    result.used.logic_cells = std::lround(norm(parts));
  }
  if (device.is_placed()) result.wrapper_cells = pin_wrapper_cells(design.build);
  if (!device.gives_clock() || !shortage(result, device).empty()) return result;
  const Terms paths =
      scaled(path_terms(design, target), coefficients, clock_fit(device.technology));
  const auto is_shorter = [](const Term& a, const Term& b) { return a.nominal < b.nominal; };
  result.fmax_mhz = 1000 / (time_unit(target) * norm(paths, kPathNorm));
  result.critical_path =
      std::string("in ") + std::max_element(paths.begin(), paths.end(), is_shorter)->block;
  return result;
}

double estimate_energy_nj(const core::Design& design, const Target& target, const Events& events,
                          const Coefficients& coefficients) {
  const Footprint footprint = estimate(design, target, coefficients);
  return norm(scaled(energy_terms(design, target, footprint, events), coefficients, kEnergyFit));
}

const Device* smallest_part(const core::Design& design) {
  for (const Device& device : kDevices) {
    if (!device.is_cells() && shortage(estimate(design, target_on(device)), device).empty())
      return &device;
  }
  return nullptr;
}

}  // namespace cmacsim
