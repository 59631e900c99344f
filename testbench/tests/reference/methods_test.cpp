#include <array>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <map>
#include <random>
#include <set>

#include "reference/analysis.hpp"
#include "reference/batch.hpp"
#include "reference/kernel.hpp"
#include "reference/least_squares.hpp"
#include "reference/lms.hpp"

namespace cmacsim::reference {
namespace {

// Random points on 12 x 12 levels, of which the second input wraps, with two random targets.
struct Scattered {
  static constexpr uint16_t kLevels = 12;
  using Place = std::array<uint16_t, 2>;
  using Values = std::array<double, 2>;

  Scattered() {
    settings.inputs = {{kLevels}, {kLevels, true}};
    settings.outputs = 2;
    settings.overlays = settings.cell_width = 4;
    settings.hash = core::Hash::kNone;
    settings.weights = 256;
    for (uint16_t x = 1; x <= kLevels; ++x) {
      for (uint16_t y = 1; y <= kLevels; ++y) everywhere.push_back({x, y});
    }
    scatter(100);
  }

  void scatter(size_t count) {
    places = everywhere;
    std::shuffle(places.begin(), places.end(), random);
    places.resize(count);
    targets.resize(count);
    for (Values& each : targets) each = {unit(random), unit(random)};
  }

  Features features() const { return {core::describe(settings), settings.basis}; }

  void learn(Method& method, int epochs = 1) const {
    Values outputs{};
    for (; epochs > 0; --epochs) {
      for (size_t i = 0; i < places.size(); ++i) {
        method.train(places[i].data(), targets[i].data(), outputs.data());
      }
      method.end_epoch();
    }
  }

  double largest_difference(Method& one, Method& other) const {
    double largest = 0;
    for (const Place& place : everywhere) {
      Values ours{};
      Values theirs{};
      one.recall(place.data(), ours.data());
      other.recall(place.data(), theirs.data());
      largest = std::max({largest, std::abs(ours[0] - theirs[0]), std::abs(ours[1] - theirs[1])});
    }
    return largest;
  }

  double rate_limit() const {
    Features row = features();
    SampleMatrix matrix;
    for (const Place& place : places) {
      row.locate(place.data());
      matrix.add_row(row);
    }
    return matrix.batch_rate_limit();
  }

  core::Settings settings;
  std::mt19937 random{7};
  std::uniform_real_distribution<double> unit;
  std::vector<Place> everywhere;
  std::vector<Place> places;
  std::vector<Values> targets;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(methods, Scattered)

BOOST_AUTO_TEST_CASE(least_squares_leaves_errors_that_no_weight_can_lower) {
  constexpr double kRidge = 0.1;
  settings.basis = core::Basis::kQuadratic;
  LeastSquares method(features(), kRidge);
  learn(method);
  BOOST_TEST(method.converged());
  Features row = features();
  const double* weights = &method.weights()[row.words_per_output()];  // the second output's
  std::map<int32_t, double> pulls;
  for (size_t i = 0; i < places.size(); ++i) {
    row.locate(places[i].data());
    for (uint32_t k = 0; k < row.overlays(); ++k) {
      pulls[row.words()[k]] += row.output_shares()[k] * (targets[i][1] - row.output(weights));
    }
  }
  for (const auto& [word, pull] : pulls) {
    BOOST_CHECK_SMALL(pull - kRidge * settings.overlays * weights[word], 1e-7);
  }
}

// From zero, LMS never leaves the span of the samples, so it ends at the solution of least norm.
BOOST_AUTO_TEST_CASE(with_few_samples_least_squares_is_where_lms_ends) {
  scatter(10);
  settings.rate = 1;
  LeastSquares exact(features(), 0);
  Lms lms(features(), 0);
  learn(exact);
  learn(lms, 2000);
  BOOST_TEST(largest_difference(exact, lms) < 1e-7);
}

BOOST_AUTO_TEST_CASE(batch_updating_converges_just_under_its_limit_and_diverges_just_over) {
  for (const double momentum : {0.0, 0.5}) {
    LeastSquares exact(features(), 0);
    learn(exact);
    const auto distance_at = [&](double share, int epochs) {
      settings.rate = share * rate_limit() * (1 + momentum);
      Batch batch(features(), momentum);
      learn(batch, epochs);
      return largest_difference(exact, batch);
    };
    BOOST_TEST(distance_at(0.98, 10'000) < 1e-4);
    BOOST_TEST(distance_at(1.02, 300) > 100);
  }
}

BOOST_AUTO_TEST_CASE(the_kernel_equals_least_squares_on_the_full_cover) {
  constexpr double kRidge = 0.05;
  Kernel kernel(features(), kRidge);
  LeastSquares four_overlays(features(), kRidge);
  settings.overlays = 16;
  LeastSquares full_cover(features(), kRidge);
  for (Method* method : std::array<Method*, 3>{&kernel, &four_overlays, &full_cover})
    learn(*method);
  BOOST_TEST(largest_difference(kernel, full_cover) < 1e-7);
  BOOST_TEST(largest_difference(kernel, four_overlays) > 0.1);
}

BOOST_AUTO_TEST_CASE(slopes_are_the_derivatives_of_a_continuous_basis) {
  constexpr double kNudge = 1e-6;
  for (const core::Basis basis : {core::Basis::kLinear, core::Basis::kQuadratic,
                                  core::Basis::kCubic, core::Basis::kGaussian}) {
    settings.basis = basis;
    Lms lms(features(), 0.5);
    learn(lms);
    for (const Place& place : everywhere) {
      const Values fractions = {0.1 + 0.8 * unit(random), 0.1 + 0.8 * unit(random)};
      double slopes[2][2] = {};
      lms.slopes({place.data(), fractions.data()}, &slopes[0][0]);
      for (size_t input = 0; input < 2; ++input) {
        const auto second_output = [&](double nudge) {
          Values moved = fractions;
          Values outputs{};
          moved[input] += nudge;
          lms.recall({place.data(), moved.data()}, outputs.data());
          return outputs[1];
        };
        const double measured = (second_output(kNudge) - second_output(-kNudge)) / (2 * kNudge);
        BOOST_CHECK_SMALL(slopes[1][input] - measured, 1e-6);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(counted_cells_are_the_words_used_without_a_hash) {
  for (const uint32_t overlays : {4, 7, 16}) {
    settings.overlays = overlays;
    Features row = features();
    std::set<int32_t> words;
    for (const Place& place : everywhere) {
      row.locate(place.data());
      words.insert(row.words(), row.words() + overlays);
    }
    BOOST_TEST(count_cells(row.descriptor()) == words.size());
    BOOST_TEST(count_full_cover_cells(row.descriptor()) == (kLevels + 3) * kLevels);
  }
}

BOOST_AUTO_TEST_CASE(an_ideal_hash_collides_as_the_birthday_estimate_says) {
  settings.inputs = {{60'000}, {60'000}};
  settings.overlays = settings.cell_width = 64;
  settings.hash = core::Hash::kMixed;
  settings.layout = core::Layout::kShared;
  settings.weights = 16384;
  std::vector<uint16_t> codes(1000);
  for (uint16_t& code : codes) code = 1 + random() % 60'000;
  Features ideal(core::describe(settings), settings.basis, 1);
  const Usage usage = measure_usage(ideal, codes, {codes[0], codes[1], codes[1], codes[0]});
  BOOST_CHECK_CLOSE(usage.between_points.birthday, 1 - std::exp(-32'000.0 / 16384), 0.1);
  BOOST_CHECK_CLOSE(usage.between_points.measured, usage.between_points.birthday, 1);
  BOOST_CHECK_CLOSE(usage.within_point.birthday, 1 - std::exp(-64.0 * 63 / 2 / 16384), 0.5);
  BOOST_CHECK_CLOSE(usage.within_point.measured, usage.within_point.birthday, 35);  // 3 sigma
  BOOST_TEST(usage.points_wholly_untrained == 0.5);
  BOOST_TEST(usage.untrained_words < usage.untrained_cells);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::reference
