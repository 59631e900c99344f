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

double nanoseconds_each(const core::Settings& settings, cmac::Kind kind) {
  core::Cmac cmac(core::describe(settings), 16);
  const size_t inputs = settings.inputs.size();
  const core::InputEncoder encoder({0, 1}, settings.inputs[0]);
  testbench::Dice dice(1);
  std::vector<double> rows(kRows * inputs);
  for (double& value : rows) value = dice.unit();
  double best = 1e9;
  for (int round = 0; round < 20; ++round) {
    const std::clock_t began = std::clock();
    for (size_t row = 0; row < kRows; ++row) {
      uint16_t codes[cmac::kMaxInputs];
      for (size_t i = 0; i < inputs; ++i) codes[i] = encoder(rows[row * inputs + i]);
      const int32_t target = codes[0] * 50;
      int32_t result = 0;
      cmac.network().execute(kind, codes, &target, &result, cmac.weights().data());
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
  fmt::print("{:<14}{:>7}{:>5}{:>12.1f}{:>12.1f}\n", variant, inputs, overlays,
             nanoseconds_each(settings, cmac::Kind::kRecall),
             nanoseconds_each(settings, cmac::Kind::kTrain));
}

}  // namespace

int main() try {
  fmt::print("{:<14}{:>7}{:>5}{:>12}{:>12}\n", "Core", "inputs", "C", "recall ns", "train ns");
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
