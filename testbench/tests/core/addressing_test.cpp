#include <hwy/targets.h>

#include <boost/multiprecision/cpp_int.hpp>
#include <boost/test/unit_test.hpp>
#include <set>

#include "core/cmac.hpp"
#include "core/scaling.hpp"
#include "testbench/random/random_design.hpp"

namespace {

using namespace cmacsim;
using boost::multiprecision::cpp_int;

std::vector<int32_t> words_at(core::Network& network, const std::vector<uint32_t>& levels) {
  std::vector<uint16_t> codes;
  codes.reserve(levels.size());
  for (const uint32_t level : levels) codes.push_back(core::kFirstCode + level);
  const int32_t* words = network.locate(codes.data());
  return {words, words + network.overlays()};
}

cpp_int polynomial_remainder(cpp_int value, const cpp_int& divisor) {
  while (value != 0 && msb(value) >= msb(divisor)) value ^= divisor << (msb(value) - msb(divisor));
  return value;
}

cpp_int polynomial_product(const cpp_int& a, uint32_t b) {
  cpp_int product = 0;
  for (int bit = 0; bit < 32; ++bit) {
    if (b >> bit & 1) product ^= a << bit;
  }
  return product;
}

// The definition, with the whole virtual address written out.
uint32_t textbook_word(const core::Settings& settings, const core::Descriptor& descriptor,
                       const std::vector<uint32_t>& levels, uint32_t overlay) {
  const cmac::NetworkRegisters& registers = descriptor.registers;
  const bool shared = settings.layout == core::Layout::kShared;
  const bool mixed = settings.hash == core::Hash::kMixed;
  const bool bit_fields = mixed || settings.hash == core::Hash::kPolynomial;
  const auto radix = [&](uint32_t values) {
    return bit_fields ? 1U << cmac::clog2(values) : values;
  };
  cpp_int address = 0;
  for (size_t i = 0; i < levels.size(); ++i) {
    const uint32_t cells = core::cell_count(settings.inputs[i], settings.width());
    uint32_t cell = (levels[i] + descriptor.offsets[i][overlay]) / settings.width();
    if (settings.inputs[i].wraps) cell %= cells;
    BOOST_REQUIRE_LT(cell, cells);
    address = address * radix(cells) + cell;
  }
  uint32_t hashed = 0;
  if (mixed) {
    const uint32_t lowest_place = registers.input[levels.size() - 1].stride;
    hashed = polynomial_remainder(polynomial_product(address, lowest_place), cpp_int(0x104C11DB7))
                 .convert_to<uint32_t>();
    hashed ^= overlay ^ registers.seed;
    hashed += hashed << 7;
    hashed ^= hashed >> 15;
    hashed += hashed << 11;
    hashed = (hashed ^ hashed >> 13) % registers.size;
  } else {
    if (shared) address = address * radix(settings.overlays) + overlay;
    if (settings.hash == core::Hash::kNone) BOOST_REQUIRE(address < registers.size);
    const cpp_int rest = bit_fields
                             ? polynomial_remainder(address, registers.size | registers.polynomial)
                             : cpp_int(address % registers.size);
    hashed = rest.convert_to<uint32_t>();
  }
  return (shared ? 0 : overlay * registers.size) + hashed;
}

void check_against_textbook(uint64_t seed) {
  testbench::Dice dice(seed);
  core::Settings settings = testbench::random_settings(
      dice, dice.pick({core::Layout::kShared, core::Layout::kPartitioned}), true);
  for (core::InputSettings& input : settings.inputs) input.thresholds.clear();
  const core::Descriptor descriptor = core::describe(settings);
  core::Network network = core::standalone_network(descriptor, 16);
  std::vector<uint32_t> levels;
  for (const core::InputSettings& input : settings.inputs) {
    levels.push_back(dice.pick({0U, input.levels - 1, dice.below(input.levels)}));
  }
  const std::vector<int32_t> words = words_at(network, levels);
  for (uint32_t overlay = 0; overlay < settings.overlays; ++overlay) {
    BOOST_REQUIRE_EQUAL(words[overlay], textbook_word(settings, descriptor, levels, overlay));
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(addresses_follow_the_definition_on_every_instruction_set) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
    for (uint64_t seed = 0; seed < 150; ++seed) {
      BOOST_TEST_CONTEXT(hwy::TargetName(target) << ", seed " << seed) {
        check_against_textbook(seed);
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

BOOST_AUTO_TEST_CASE(t1_thirty_points_use_eighteen_weights) {
  core::Settings settings;
  settings.inputs = {{5}, {6}};
  settings.overlays = 4;
  settings.offsets = core::Offsets::kDiagonal;
  settings.hash = core::Hash::kNone;
  core::Network network = core::standalone_network(core::describe(settings), 16);
  std::set<int32_t> used;
  for (uint32_t a = 0; a < 5; ++a) {
    for (uint32_t b = 0; b < 6; ++b) {
      for (const int32_t word : words_at(network, {a, b})) used.insert(word);
    }
  }
  BOOST_TEST(used.size() == 18);

  const auto first = words_at(network, {1, 3});
  const auto second = words_at(network, {1, 5});
  int shared = 0;
  for (int k = 0; k < 4; ++k) shared += first[k] == second[k];
  BOOST_TEST(shared == 2);
}

BOOST_AUTO_TEST_CASE(t3_polynomial_example) {
  core::Settings settings;
  settings.inputs = {{1 << 13}, {1 << 12}};
  settings.overlays = 1;
  settings.hash = core::Hash::kPolynomial;
  settings.polynomial = 0x1E1B7;
  core::Network network = core::standalone_network(core::describe(settings), 16);
  BOOST_TEST(words_at(network, {28792695 >> 12, 28792695 % 4096})[0] == 28401);
}

BOOST_AUTO_TEST_CASE(offset_schemes) {
  core::Settings settings;
  settings.inputs.resize(3);
  settings.overlays = 12;
  const auto steps = [&] {
    const auto offsets = core::describe(settings).offsets;
    for (const auto& row : offsets) BOOST_TEST(std::set(row.begin(), row.end()).size() == 12);
    return std::vector<int>{offsets[0][1], offsets[1][1], offsets[2][1]};
  };
  BOOST_TEST(steps() == (std::vector{1, 5, 7}));
  settings.offsets = core::Offsets::kDiagonal;
  BOOST_TEST(steps() == (std::vector{1, 1, 1}));
  settings.offsets = core::Offsets::kSteps;
  settings.steps = {11, 1, 17};
  BOOST_TEST(steps() == (std::vector{11, 1, 5}));
  settings.offsets = core::Offsets::kRandom;
  const auto first_seed = steps();
  settings.seed = 2;
  BOOST_TEST(steps() != first_seed);
}

BOOST_AUTO_TEST_CASE(a_full_cover_has_every_offset_once) {
  core::Settings settings;
  settings.inputs.resize(3);
  settings.cell_width = 4;
  settings.overlays = 64;
  const auto offsets = core::describe(settings).offsets;
  std::set<int> seen;
  for (int k = 0; k < 64; ++k) seen.insert(offsets[0][k] * 16 + offsets[1][k] * 4 + offsets[2][k]);
  BOOST_TEST(seen.size() == 64);
}

BOOST_AUTO_TEST_CASE(levels_follow_the_formula_and_clamping_is_counted) {
  core::Settings settings;
  settings.inputs = {{100}};
  core::Network network = core::standalone_network(core::describe(settings), 16);
  const auto level = [&](double x, core::InputRange range) {
    const uint16_t code = core::encode(x, range, settings.inputs[0]);
    network.locate(&code);
    return network.level(0);
  };
  for (uint32_t step = 0; step < 100; ++step) {
    BOOST_TEST(level(step / 100.0, {0, 1}) == step);
    BOOST_TEST(level((step - 50.0) / 10, {-5, 5}) == step);
  }
  BOOST_TEST(level(-0.001, {-5, 5}) == 49);
  BOOST_TEST(level(5, {-5, 5}) == 99);
  BOOST_TEST(level(0, {-1e308, 1e308}) == 50);
  BOOST_TEST(level(7, {7, 7}) == 0);
  BOOST_TEST(network.tally().clamped_inputs == 0);
  BOOST_TEST(level(5.001, {-5, 5}) == 99);
  BOOST_TEST(level(-1e300, {-5, 5}) == 0);
  BOOST_TEST(network.tally().clamped_inputs == 2);
}

BOOST_AUTO_TEST_CASE(a_value_on_a_threshold_is_above_it) {
  const core::InputRange range{0, 1000};
  core::Settings settings;
  settings.inputs = {{4, false, core::encode_thresholds({1, 10, 100}, range)}};
  core::Network network = core::standalone_network(core::describe(settings), 16);
  for (const auto& [x, expected] : std::vector<std::pair<double, uint32_t>>{
           {0, 0}, {0.9, 0}, {1, 1}, {9.9, 1}, {10, 2}, {100, 3}, {1000, 3}}) {
    const uint16_t code = core::encode(x, range, settings.inputs[0]);
    network.locate(&code);
    BOOST_TEST(network.level(0) == expected);
  }
  BOOST_TEST(network.tally().clamped_inputs == 0);
}

BOOST_AUTO_TEST_CASE(the_ends_of_a_wrapped_input_are_neighbours) {
  core::Settings settings;
  settings.inputs = {{64, true}};
  settings.overlays = 8;
  core::Network network = core::standalone_network(core::describe(settings), 16);
  const auto last = words_at(network, {63});
  const auto first = words_at(network, {0});
  int shared = 0;
  for (int k = 0; k < 8; ++k) shared += first[k] == last[k];
  BOOST_TEST(shared == 7);
  BOOST_TEST(core::encode(-90, {0, 360}, settings.inputs[0]) ==
             core::encode(630, {0, 360}, settings.inputs[0]));
}
