// Whatever build a scenario can ask for gets through the simulators' front ends. Lint is not
// enough: Verilator finds some faults only when it generates code.
//
//   test_rtl_legal_builds -- COUNT [FIRST]
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cmacsim/scenario/scenario_file.hpp"
#include "cmacsim/tuning/plan.hpp"
#include "fixtures/workspace.hpp"
#include "testbench/random/dice.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

using namespace cmacsim;
using namespace cmacsim::tests;

namespace {

// Scenario keys at random. It knows their ranges, but leaves it to the product to say which of
// their combinations are legal.
class RandomKeys {
 public:
  RandomKeys(testbench::Dice& dice, uint32_t inputs) : dice_(dice), inputs_(inputs) {
    draw_network();
    draw_accelerator();
  }
  const Words& settings() const { return settings_; }

 private:
  template <class Value>
  void set(const char* key, const Value& value, uint32_t percent = 100) {
    if (dice_.percent(percent)) settings_.push_back(fmt::format("{}={}", key, value));
  }
  // Every width in bits is as likely as any other.
  uint32_t size(uint32_t most) {
    const uint32_t top = 1U << dice_.between(0, cmac::clog2(most));
    return std::min(most, dice_.percent(30) ? top : dice_.between(top / 2 + 1, top));
  }
  template <class Draw>
  static std::string list(uint32_t count, Draw draw) {
    Words items;
    while (items.size() < count) items.push_back(fmt::to_string(draw(items.size())));
    return fmt::format("[{}]", fmt::join(items, ","));
  }

  void draw_network() {
    set("data.inputs", list(inputs_, [](size_t i) { return i + 1; }));
    set("data.targets",
        list(size(cmac::kMaxOutputs), [](size_t i) { return cmac::kMaxInputs + i + 1; }));
    const uint32_t overlays = size(cmac::kMaxOverlays);
    const uint32_t width = dice_.percent(50) ? overlays : size(256);
    const bool wraps = dice_.percent(30);
    const uint32_t most_levels = size(core::kMaxLevels);
    set("network.overlays", overlays);
    set("network.cell_width", width);
    set("network.levels", list(inputs_, [&](size_t i) {
          const uint32_t levels = dice_.edgy(1, most_levels);
          return wraps && i == 0 ? std::max(levels / width, 1U) * width : levels;
        }));
    set("network.range", "[0,1]");
    set("network.wrap", list(inputs_, [&](size_t i) { return wraps && i == 0; }));
    set("network.quantiser", "quantiles", 35);
    set("network.offsets", dice_.pick({"spread", "diagonal", "random"}));
    set("network.hash", dice_.pick({"mixed", "polynomial", "remainder", "none"}));
    const uint32_t weights = size(core::kMaxWeights);
    set("network.weights", dice_.percent(50) ? weights : 1U << cmac::clog2(weights));
    set("network.layout", "shared", 50);
    set("network.basis", dice_.pick({"linear", "quadratic", "cubic", "gaussian"}), 60);
    set("network.variant", dice_.pick({"multi-resolution", "sop", "hcmac", "dither"}), 15);
    set("training.smoothing", 0.05, 40);
    set("training.rate", 0.5);
    set("training.epochs", 1);
  }

  void draw_accelerator() {
    set("accelerator.lanes", 1U << dice_.between(0, 5));
    set("accelerator.banks", 1U << dice_.between(0, 6), 40);
    set("accelerator.weight_bits", dice_.between(8, 24));
    set("accelerator.weights", size(core::kMaxWeights), 20);
    set("accelerator.sram_latency", dice_.between(1, 4));
    set("accelerator.single_port", true, 50);
    set("accelerator.command_depth", size(64));
    set("accelerator.result_depth", size(64), 80);
    set("accelerator.stream", true, 40);
    set("accelerator.stream_words", size(16), 50);
    set("accelerator.multiplier", false, 40);
    set("accelerator.counters", false, 50);
    set("accelerator.frozen", true, 35);
    set("accelerator.pipeline", dice_.pick({"short", "balanced", "deep"}));
    for (const cmac::Block& block : cmac::kBlocks) {
      const cmac::Parameter& range = cmac::parameter_of(block);
      set(fmt::format("accelerator.stages.{}", block.name).c_str(),
          std::max(range.min, size(range.max)), 15);
    }
    set("accelerator.overlap_training", true, 50);
    set("accelerator.bus", dice_.pick({"axi4-lite", "apb", "wishbone"}));
    set("accelerator.dsp", true, 40);
    set("accelerator.keep_weights", true, 40);
    set("accelerator.inputs", dice_.between(1, cmac::kMaxInputs), 15);
    set("accelerator.outputs", size(cmac::kMaxOutputs), 20);
    set("accelerator.overlays", size(cmac::kMaxOverlays), 20);
    set("accelerator.networks", size(cmac::kMaxNetworks), 40);
  }

  testbench::Dice& dice_;
  uint32_t inputs_;
  Words settings_;
};

struct LegalBuilds : Workspace {
  LegalBuilds() {
    testbench::write_sources(testbench::read_rtl({}), path("rtl"));
    testbench::Dice dice(0);
    std::string table;
    for (int row = 0; row < 40; ++row) {
      for (uint32_t column = 0; column < cmac::kMaxInputs + cmac::kMaxOutputs; ++column) {
        table += fmt::format("{}{:.6f}", column == 0 ? "" : ",", dice.unit());
      }
      table += '\n';
    }
    write("table.csv", table);
  }

  // Empty if the product refuses these settings.
  std::optional<core::Design> design_of(const Words& settings) const try {
    const Plan plan = make_plan(read_problem(load_request(path("table.csv"), settings)));
    return plan.network.design(plan.scenario.accelerator);
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const core::SettingError&) {
    return std::nullopt;
  }

  void check_front_ends(const core::Design& design) const {
    Words verilator = {"verilator",          "--cc",   "-O3",         "--x-assign", "fast",
                       "--x-initial",        "unique", "--no-timing", "-Wall",      "--top-module",
                       testbench::kTopModule};
    Words icarus = {"iverilog", "-g2012", "-s", testbench::kTopModule};
    for (const auto& [name, value] : testbench::rtl_parameters(design)) {
      verilator.push_back(fmt::format("-G{}={}", name, value));
      icarus.push_back(fmt::format("-P{}.{}={}", testbench::kTopModule, name, value));
    }
    for (Words command : {verilator, icarus}) {
      for (const auto& source : testbench::read_rtl({})) command.push_back("rtl/" + source.name);
      const ToolResult result = tool(command);
      BOOST_TEST(result.status == 0, command.front() << ": " << result.output.substr(0, 1500));
    }
    remove_all(path("obj_dir"));
  }

  // Builds take the input counts in turn.
  void check_build(uint32_t number) const {
    constexpr int kMostDraws = 1000;
    const uint32_t inputs = number % cmac::kMaxInputs + 1;
    testbench::Dice dice(number);
    for (int draw = 0; draw < kMostDraws; ++draw) {
      const Words settings = RandomKeys(dice, inputs).settings();
      const std::optional<core::Design> design = design_of(settings);
      if (!design) continue;
      const std::string name = fmt::format("build {}: {}", number, fmt::join(settings, " "));
      BOOST_TEST_MESSAGE(name);
      BOOST_TEST_CONTEXT(name) { check_front_ends(*design); }
      return;
    }
    BOOST_ERROR("no scenario with " << inputs << " inputs was accepted");
  }
};

uint32_t argument(int index, uint32_t usual) {
  const auto& suite = boost::unit_test::framework::master_test_suite();
  return index < suite.argc ? std::stoul(suite.argv[index]) : usual;
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(three_inputs_with_a_higher_order_basis, LegalBuilds) {
  check_front_ends(design_of({"data.inputs=[1,2,3]", "network.basis=linear", "network.overlays=8",
                              "network.levels=32", "training.epochs=1"})
                       .value());
}

BOOST_FIXTURE_TEST_CASE(random_scenarios, LegalBuilds) {
  const uint32_t first = argument(2, 0);
  for (uint32_t done = 0; done < argument(1, cmac::kMaxInputs); ++done) check_build(first + done);
}
