// Time per recall and per training step of the core, from inputs in the user's units.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "core/cmac.hpp"
#include "core/scaling.hpp"
#include "testbench/random/dice.hpp"

namespace {

using namespace cmacsim;

constexpr size_t kRows = 20000;

constexpr size_t kBatch = core::kFewSamples;

// `at_once` is 1, or kBatch.
double nanoseconds_each(const core::Settings& settings, cmac::Kind kind, size_t at_once) {
  core::Cmac cmac(core::describe(settings), 16);
  const size_t inputs = settings.inputs.size();
  const core::InputEncoder encode({0, 1}, settings.inputs[0]);
  const core::RowEncoder encode_rows(std::vector<core::InputRange>(inputs), settings.inputs);
  testbench::Dice dice(1);
  std::vector<double> rows(kRows * inputs);
  for (double& value : rows) value = dice.unit();
  std::vector<int32_t> targets;
  for (size_t row = 0; row < kRows; ++row) targets.push_back(encode(rows[row * inputs]) * 50);
  uint16_t codes[kBatch * cmac::kMaxInputs];
  int32_t results[kBatch];
  double best = 1e9;
  for (int round = 0; round < 20; ++round) {
    const std::clock_t began = std::clock();
    for (size_t row = 0; row < kRows; row += at_once) {
      const double* values = &rows[row * inputs];
      if (at_once == 1) {
        for (size_t i = 0; i < inputs; ++i) codes[i] = encode(values[i]);
        cmac.network().execute(kind, codes, &targets[row], results, cmac.weights().data());
        continue;
      }
      encode_rows(values, at_once, codes);
      cmac.network().execute_all(kind, codes, &targets[row], at_once, results,
                                 cmac.weights().data());
    }
    best = std::min(best, (std::clock() - began) * (1e9 / CLOCKS_PER_SEC) / kRows);
  }
  return best;
}

void report(const char* variant, uint32_t inputs, uint32_t overlays,
            void (*change)(core::Settings&) = nullptr) {
  core::Settings settings;
  settings.inputs.assign(inputs, {8 * overlays});
  settings.overlays = overlays;
  if (change != nullptr) change(settings);
  fmt::print("{:<14}{:>7}{:>5}", variant, inputs, overlays);
  for (const size_t at_once : {kBatch, size_t{1}}) {
    for (const cmac::Kind kind : {cmac::Kind::kRecall, cmac::Kind::kTrain})
      fmt::print("{:>15.1f}", nanoseconds_each(settings, kind, at_once));
  }
  fmt::print("\n");
}

}  // namespace

int main() try {
  fmt::print("{:<14}{:>7}{:>5}{:>15}{:>15}{:>15}{:>15}\n", "Core, ns", "inputs", "C",
             "batch recall", "batch train", "single recall", "single train");
  report("default", 2, 8);
  report("default", 4, 32);
  report("default", 8, 64);
  report("default", 16, 256);
  report("polynomial", 4, 32, [](auto& s) { s.hash = core::Hash::kPolynomial; });
  report("remainder", 4, 32, [](auto& s) { s.hash = core::Hash::kRemainder, s.weights = 65000; });
  report("shared", 4, 32, [](auto& s) { s.layout = core::Layout::kShared; });
  report("smoothing", 4, 32, [](auto& s) { s.smoothing = 0.05; });
  report("cubic", 4, 32, [](auto& s) { s.basis = core::Basis::kCubic; });
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
