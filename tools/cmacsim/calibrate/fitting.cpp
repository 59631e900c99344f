#include "cmacsim/calibrate/fitting.hpp"

#include <Eigen/Cholesky>
#include <cmath>

#include "cmacsim/cells/netlist.hpp"

namespace cmacsim {
namespace {

// A norm of the terms should come to `value`. Its error counts as a share of `whole`.
struct Observation {
  Terms terms;
  double value;
  double whole;
};

// There are few runs for each term, so the factors are pulled towards one multiple of those in
// `start`. `stiffness` weighs a factor's logarithm against a run's relative error.
Factors fit_factors(const std::vector<Observation>& observations, const Factors& start,
                    double power, double stiffness) {
  constexpr int kSteps = 300;
  constexpr double kLongestStep = 0.1;
  if (observations.empty()) return start;
  std::map<std::string, Eigen::Index> columns;
  for (const Observation& seen : observations) {
    for (const Term& term : seen.terms) columns.emplace(term.name, columns.size());
  }
  const Eigen::Index count = columns.size();
  Eigen::VectorXd prior(count);
  for (const auto& [name, column] : columns)
    prior[column] = start.count(name) ? std::log(start.at(name)) : 0;
  const Eigen::MatrixXd pull =
      stiffness * stiffness * (Eigen::MatrixXd::Identity(count, count).array() - 0.999 / count);
  Eigen::VectorXd logs = prior;
  // Gauss and Newton's method, in the logarithms.
  for (int step = 0; step < kSteps; ++step) {
    Eigen::MatrixXd curvature = pull;
    Eigen::VectorXd slope = pull * (logs - prior);
    for (const Observation& seen : observations) {
      Eigen::VectorXd parts = Eigen::VectorXd::Zero(count);
      for (const Term& term : seen.terms) {
        const Eigen::Index column = columns.at(term.name);
        parts[column] += std::pow(std::exp(logs[column]) * term.nominal, power);
      }
      if (parts.sum() == 0) continue;
      const double value = std::pow(parts.sum(), 1 / power);
      parts *= value / parts.sum() / seen.whole;
      curvature.noalias() += parts * parts.transpose();
      slope += parts * (value - seen.value) / seen.whole;
    }
    const Eigen::VectorXd move = curvature.ldlt().solve(slope) / 2;
    logs -= move / std::max(1.0, move.cwiseAbs().maxCoeff() / kLongestStep);
    if (move.norm() < 1e-6) break;
  }
  Factors factors;
  for (const auto& [name, column] : columns)
    factors[name] = std::round(std::exp(logs[column]) * 1e4) / 1e4;
  return factors;
}

// Each block's area tells of its own few terms, which the total alone could not tell apart.
void observe_area(const CalibrationRun& run, const Terms& terms, std::vector<Observation>& seen) {
  const auto area = run.measured(run.target.library ? "logic_um2" : "logic_cells");
  if (!area) return;
  const double whole = *area / area_unit(run.target);
  seen.push_back({terms, whole, whole});
  const Json blocks = run.entry["measured"].value("area_by_block", Json::object());
  // With no register between them, a netlist does not tell the hash from the banks.
  const auto group_of = [&](const std::string& block) {
    const bool joins = block == cells::block::kHash && run.design.build.hash_stages <= 2;
    return joins ? cells::block::kWeights : block;
  };
  std::map<std::string, Observation> groups;
  for (const Term& term : blocks.empty() ? Terms() : terms)
    groups[group_of(term.block)].terms.push_back(term);
  for (const auto& block : blocks.items())
    groups[group_of(block.key())].value += block.value().get<double>() / area_unit(run.target);
  for (const auto& [block, group] : groups) seen.push_back({group.terms, group.value, whole});
}

}  // namespace

Coefficients fit_coefficients(const std::vector<CalibrationRun>& runs) {
  // A run's scatter, over the doubt in a factor.
  constexpr double kAreaStiffness = 0.07;
  constexpr double kClockStiffness = 0.12;
  constexpr double kEnergyStiffness = 0.1;
  std::map<std::string, std::vector<Observation>> seen;
  for (const CalibrationRun& run : runs) {
    if (run.is_held_out()) continue;
    const Technology technology = run.target.device->technology;
    const Terms terms = area_terms(run.design, run.target);
    observe_area(run, terms, seen[area_fit(technology)]);
    if (const auto count = run.measured("flip_flops"))
      seen[kFlipFlopFit].push_back({terms, *count, *count});
    if (const auto mhz = run.measured("fmax_mhz")) {
      const double period = 1000 / *mhz / time_unit(run.target);
      seen[clock_fit(technology)].push_back({path_terms(run.design, run.target), period, period});
    }
  }
  Coefficients fitted;
  const auto fit = [&](const std::string& name, const std::string& like, double power,
                       double stiffness) {
    fitted[name] =
        fit_factors(seen[name], like.empty() ? Factors() : fitted.at(like), power, stiffness);
  };
  using T = Technology;
  fit(area_fit(T::kIce40), "", 1, kAreaStiffness);
  fit(area_fit(T::kCells), area_fit(T::kIce40), 1, kAreaStiffness);
  fit(area_fit(T::kEcp5), area_fit(T::kIce40), 1, kAreaStiffness);
  fit(area_fit(T::kSeries7), area_fit(T::kEcp5), 1, kAreaStiffness);
  fit(kFlipFlopFit, "", 1, kAreaStiffness);
  fit(clock_fit(T::kIce40), "", kPathNorm, kClockStiffness);
  fit(clock_fit(T::kUltraPlus), clock_fit(T::kIce40), kPathNorm, kClockStiffness);
  fit(clock_fit(T::kCells), "", kPathNorm, kClockStiffness / 2);
  for (const CalibrationRun& run : runs) {
    if (run.is_held_out() || !run.measured("recall_nj")) continue;
    const Footprint footprint = estimate(run.design, run.target, fitted);
    for (const auto& [events, nj] : {std::pair(run.recall(), *run.measured("recall_nj")),
                                     std::pair(run.step(), *run.measured("train_nj"))}) {
      seen[kEnergyFit].push_back({energy_terms(run.design, run.target, footprint, events), nj, nj});
    }
  }
  fit(kEnergyFit, "", 1, kEnergyStiffness);
  return fitted;
}

}  // namespace cmacsim
