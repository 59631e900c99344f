#include <boost/test/unit_test.hpp>
#include <cmath>
#include <functional>

#include "core/hardware.hpp"

namespace {

using namespace cmacsim;
using Change = std::function<void(core::Settings&, core::Hardware&)>;

core::Design design_with(const Change& change) {
  core::Settings settings;
  settings.inputs.resize(4);
  core::Hardware hardware;
  change(settings, hardware);
  return core::design_for({core::describe(settings)}, hardware);
}

std::string key_refused(const Change& change) {
  try {
    design_with(change);
  } catch (const core::SettingError& error) {
    return error.key();
  }
  return "accepted";
}

}  // namespace

BOOST_AUTO_TEST_CASE(each_bad_setting_is_refused_under_its_key) {
  const std::vector<std::pair<std::string, Change>> cases = {
      {"data.inputs", [](auto& s, auto&) { s.inputs.resize(17); }},
      {"network.overlays", [](auto& s, auto&) { s.overlays = 257; }},
      {"network.overlays", [](auto& s, auto&) { s.overlays = 0; }},
      {"network.levels",
       [](auto& s, auto&) {
         s.inputs[1] = {100, true};
       }},
      {"network.weights", [](auto& s, auto&) { s.weights = 5000; }},
      {"network.weights", [](auto& s, auto&) { s.weights = 16; }},
      {"network.weights", [](auto& s, auto&) { s.hash = core::Hash::kNone; }},
      {"network.polynomial", [](auto& s, auto&) { s.polynomial = 0x1E1B7; }},
      {"training.rate", [](auto& s, auto&) { s.rate = std::nan(""); }},
      {"accelerator.lanes", [](auto&, auto& h) { h.lanes = 3; }},
      {"accelerator.banks", [](auto&, auto& h) { h.banks = 8; }},
      {"accelerator.inputs", [](auto&, auto& h) { h.inputs = 3; }},
      {"accelerator.weights", [](auto&, auto& h) { h.weights = 4096; }},
      {"accelerator.weight_bits", [](auto&, auto& h) { h.weight_bits = 25; }},
      {"accelerator.command_depth", [](auto&, auto& h) { h.command_depth = 0; }},
  };
  for (const auto& [key, change] : cases) BOOST_TEST(key_refused(change) == key);
}

BOOST_AUTO_TEST_CASE(memory_follows_the_regions) {
  const core::Design design = design_with([](auto& s, auto&) { s.overlays = 117; });
  BOOST_TEST(design.networks[0].usable_words() == 117 * 512);
  BOOST_TEST(design.physical_words() == 120 * 512);
}

BOOST_AUTO_TEST_CASE(lanes_beyond_the_overlays_are_not_built) {
  const core::Design design = design_with([](auto& s, auto& h) {
    s.overlays = 6;
    h.lanes = 32;
  });
  BOOST_TEST(design.build.lanes == 8);
}
