#include "reference/lms.hpp"

#include <array>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <random>

#include "core/cmac.hpp"
#include "core/scaling.hpp"

namespace cmacsim::reference {
namespace {

using Codes = std::array<uint16_t, 2>;
using Pair = std::array<double, 2>;

constexpr std::array kBases = {core::Basis::kBinary, core::Basis::kLinear, core::Basis::kQuadratic,
                               core::Basis::kCubic, core::Basis::kGaussian};

struct TwoByTwo {
  TwoByTwo() {
    settings.inputs = {{32}, {32}};
    settings.outputs = 2;
    settings.overlays = 8;
    settings.hash = core::Hash::kNone;
    settings.weights = 256;
  }

  Codes any_point() {
    const auto code = [&] { return static_cast<uint16_t>(core::kFirstCode + random() % 32); };
    return {code(), code()};
  }
  static Pair targets_at(Codes codes) {
    return {std::sin(codes[0] / 5.0) + codes[1] / 32.0, std::cos((codes[0] + codes[1]) / 9.0)};
  }

  core::Settings settings;
  std::mt19937 random{1};
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_rate_is_the_share_of_the_error_learned_with_every_basis, TwoByTwo) {
  for (const core::Basis basis : kBases) {
    settings.basis = basis;
    settings.rate = 0.3;
    settings.multiplier = false;  // rounds the rate to 0.25
    Lms lms(core::describe(settings), basis);
    for (int step = 0; step < 50; ++step) {
      const Codes codes = any_point();
      const Pair targets = targets_at(codes);
      Pair before{};
      Pair after{};
      lms.train(codes.data(), targets.data(), before.data());
      lms.recall(codes.data(), after.data());
      for (const int i : {0, 1}) {
        BOOST_CHECK_SMALL(after[i] - before[i] - 0.25 * (targets[i] - before[i]), 1e-12);
      }
    }
  }
}

BOOST_FIXTURE_TEST_CASE(wide_fixed_point_follows_the_reference, TwoByTwo) {
  const core::OutputScale scale = core::OutputScale::fit(0, 2, 8, settings.overlays, 24);
  settings.hash = core::Hash::kMixed;
  settings.weights = 64;  // so that overlays of one sample collide in the shared layout
  for (const core::Layout layout : {core::Layout::kPartitioned, core::Layout::kShared}) {
    for (const core::Basis basis : kBases) {
      for (const double smoothing : {0.0, 0.05}) {
        settings.layout = layout;
        settings.basis = basis;
        settings.smoothing = smoothing;
        Lms lms(core::describe(settings), basis);
        core::Cmac cmac(core::describe(settings), 24);
        double worst = 0;
        for (int step = 0; step < 500; ++step) {
          const Codes codes = any_point();
          const Pair targets = targets_at(codes);
          const int32_t encoded[] = {scale.encode(targets[0]), scale.encode(targets[1])};
          Pair exact{};
          int32_t fixed[2] = {};
          lms.train(codes.data(), targets.data(), exact.data());
          cmac.train(codes.data(), encoded, fixed);
          for (const int i : {0, 1}) {
            worst = std::max(worst, std::abs(scale.decode(fixed[i]) - exact[i]));
          }
        }
        BOOST_TEST(worst < 3e-3);
      }
    }
  }
}

BOOST_FIXTURE_TEST_CASE(momentum_equals_moving_every_weight_at_every_step, TwoByTwo) {
  constexpr double kMomentum = 0.7;
  const core::Descriptor descriptor = core::describe(settings);
  Lms lazy(descriptor, core::Basis::kBinary, kMomentum);
  Lms eager(descriptor, core::Basis::kBinary);
  std::vector<double> two_steps_ago = eager.weights();
  for (int step = 0; step < 300; ++step) {
    const Codes codes = any_point();
    const Pair targets = targets_at(codes);
    const std::vector<double> one_step_ago = eager.weights();
    Pair outputs{};
    lazy.recall(any_point().data(), outputs.data());
    lazy.train(codes.data(), targets.data(), outputs.data());
    eager.train(codes.data(), targets.data(), outputs.data());
    for (size_t i = 0; i < one_step_ago.size(); ++i) {
      eager.weights()[i] += kMomentum * (one_step_ago[i] - two_steps_ago[i]);
    }
    two_steps_ago = one_step_ago;
  }
  for (size_t i = 0; i < two_steps_ago.size(); ++i) {
    BOOST_CHECK_SMALL(lazy.weights()[i] - eager.weights()[i], 1e-12);
  }
}

// A slow sweep at a high rate follows the target without storing it.
BOOST_AUTO_TEST_CASE(the_tracking_trap_has_its_known_errors) {
  constexpr int kSamples = 755;
  core::Settings settings;
  settings.inputs = {{1001}};
  settings.overlays = 117;
  settings.hash = core::Hash::kRemainder;
  settings.layout = core::Layout::kShared;
  settings.weights = 700;
  settings.rate = 1.5;
  Lms lms(core::describe(settings), settings.basis, 0.05);
  const auto sweep = [&](bool training) {
    double squares = 0;
    for (int k = 1; k <= kSamples; ++k) {
      const uint16_t code = core::encode(k / 1000.0, {-1.001, 1.001}, settings.inputs[0]);
      const double target = std::sin(8 * M_PI * k / 1000);
      double output = 0;
      training ? lms.train(&code, &target, &output) : lms.recall(&code, &output);
      squares += std::pow(output - target, 2);
    }
    return std::sqrt(squares / kSamples);
  };
  BOOST_CHECK_CLOSE(sweep(true), 0.011, 5);
  BOOST_CHECK_CLOSE(sweep(false), 0.69, 2);
}

}  // namespace cmacsim::reference
