#include "cmacsim/target/calibration.hpp"

#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <numeric>

#include "cmacsim/network/composer.hpp"
#include "cmacsim/scenario/keys.hpp"
#include "cmacsim/target/estimator_terms.hpp"

namespace cmacsim {
namespace {

using Factors = std::map<std::string, double>;

// No data is needed: where thresholds lie and how outputs are scaled does not change the logic.
core::Design calibration_design(const Json& build, const std::string& place) {
  Scenario scenario;
  for (const auto& [key, value] : build.items()) {
    if (key != "inputs" && key != "outputs") set_scenario_key(scenario, {key, value, place});
  }
  NetworkSection& network = scenario.network;
  const size_t inputs = build.at("inputs");
  network.levels.resize(inputs, network.levels.at(0));
  network.wrap.resize(inputs);
  network.range.resize(inputs);
  std::vector<std::vector<uint16_t>> thresholds(inputs);
  for (size_t i = 0; i < inputs && network.quantiser == Quantiser::kQuantiles; ++i) {
    thresholds[i].resize(network.levels[i] - 1);
    std::iota(thresholds[i].begin(), thresholds[i].end(), 1);
  }
  const std::vector<core::OutputScale> scales(build.value("outputs", 1));
  return compose(scenario, thresholds, scales).design(scenario.accelerator);
}

// Applies `visit` to each figure, with its name in the file.
template <class Figures, class Visit>
void for_each_figure(Figures& measured, Visit visit) {
  visit("logic_cells", measured.logic_cells);
  visit("ram_blocks", measured.ram_blocks);
  visit("fmax_mhz", measured.fmax_mhz);
}

CalibrationRun read_run(const Json& entry, const std::string& file) {
  CalibrationRun run;
  run.name = entry.at("name");
  run.held_out = entry.at("held_out");
  run.flow = entry.at("flow");
  const std::string place = file + ": " + run.name;
  if (run.flow != "map" && run.flow != "place") {
    throw InputError(place, "there is no such flow", "Use map or place");
  }
  run.build = entry.at("build").dump();
  run.design = calibration_design(entry.at("build"), place);
  if (!entry.contains("measured")) return run;
  for_each_figure(run.measured.emplace(), [&](const char* name, auto& figure) {
    if (entry["measured"].contains(name)) entry["measured"][name].get_to(figure.emplace());
  });
  return run;
}

struct Observation {
  Terms terms;
  double value;
};

// Searches one factor at a time, in ever smaller steps. There are few runs for each term, so a
// factor is pulled towards 1: `stiffness` weighs its logarithm against that of a run's error.
Factors fit_factors(const Terms& all, const std::vector<Observation>& observations,
                    double (*combine)(const Terms&, const Factors&), double stiffness) {
  Factors factors;
  for (const Term& term : all) factors[term.name] = 1;
  const auto cost = [&] {
    double sum = 0;
    for (const Observation& seen : observations) {
      sum += std::pow(std::log(combine(seen.terms, factors) / seen.value), 2);
    }
    for (const auto& [name, factor] : factors) sum += std::pow(stiffness * std::log(factor), 2);
    return sum;
  };
  double best = cost();
  const auto improves = [&](double& factor, double ratio) {
    const double before = factor;
    factor *= ratio;
    const double tried = cost();
    if (tried >= best) factor = before;
    best = std::min(best, tried);
    return factor != before;
  };
  for (int halvings = 3; halvings <= 12; ++halvings) {
    const double ratio = 1 + std::ldexp(1, -halvings);
    for (bool moved = true; moved;) {
      moved = false;
      for (auto& [name, factor] : factors) {
        moved = improves(factor, ratio) || improves(factor, 1 / ratio) || moved;
      }
    }
  }
  for (auto& [name, factor] : factors) factor = std::round(factor * 1000) / 1000;
  return factors;
}

}  // namespace

std::vector<CalibrationRun> read_runs(const std::filesystem::path& file) try {
  std::ifstream text(file);
  if (!text) throw InputError(file.string(), "it cannot be read", "Check the path");
  std::vector<CalibrationRun> runs;
  for (const Json& entry : Json::parse(text)) runs.push_back(read_run(entry, file.string()));
  if (runs.empty()) throw InputError(file.string(), "it lists no run", "Add some");
  return runs;
} catch (const Json::exception& error) {
  throw InputError(file.string(), error.what(), "docs/synthesis.md gives the format");
} catch (const std::logic_error& error) {
  throw InputError(file.string(), error.what(), "Correct the build");
}

std::string runs_text(const std::vector<CalibrationRun>& runs) {
  std::vector<std::string> lines;
  for (const CalibrationRun& run : runs) {
    Json entry = {{"name", run.name}, {"held_out", run.held_out}, {"flow", run.flow}};
    for_each_figure(static_cast<const Measurement&>(run.measured.value_or(Measurement{})),
                    [&](const char* name, const auto& figure) {
                      if (figure) entry["measured"][name] = *figure;
                    });
    entry["build"] = Json::parse(run.build);
    lines.push_back(entry.dump());
  }
  return fmt::format("[\n{}\n]\n", fmt::join(lines, ",\n"));
}

Measurement measure(const CalibrationRun& run, SynthesisOptions options) {
  const auto rounded = [](double mhz) { return std::round(mhz * 10) / 10; };
  options.flow = run.flow == "place" ? SynthesisFlow::kIce40Placed : SynthesisFlow::kIce40;
  const Synthesis result = synthesise(run.design, options);
  Measurement measured{result.logic_cells, result.ram_blocks, {}};
  if (result.fmax_mhz) measured.fmax_mhz = rounded(*result.fmax_mhz);
  return measured;
}

Coefficients fit_coefficients(const std::vector<CalibrationRun>& runs) {
  // A run's scatter, over the doubt in a nominal figure.
  constexpr double kAreaStiffness = 0.06;
  constexpr double kClockStiffness = 0.2;
  std::vector<Observation> areas;
  std::vector<Observation> periods;
  for (const CalibrationRun& run : runs) {
    if (run.held_out || !run.measured) continue;
    if (const auto& cells = run.measured->logic_cells) {
      areas.push_back({area_terms(run.design), static_cast<double>(*cells)});
    }
    if (const auto& mhz = run.measured->fmax_mhz) {
      periods.push_back({path_terms(run.design), 1000 / *mhz});
    }
  }
  const core::Design& any = runs.at(0).design;
  return {fit_factors(area_terms(any), areas, total_area, kAreaStiffness),
          fit_factors(path_terms(any), periods, clock_period, kClockStiffness)};
}

std::string coefficients_text(const Coefficients& coefficients) {
  return Json{{"area", coefficients.area}, {"clock", coefficients.clock}}.dump(2) + '\n';
}

}  // namespace cmacsim
