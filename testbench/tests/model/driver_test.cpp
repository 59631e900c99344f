// The driver on the model. Each case runs in a process of its own, as SystemC elaborates only once.
#include <boost/test/unit_test.hpp>

#include "core/arithmetic.hpp"
#include "platform/host_cpu.hpp"
#include "testbench/harness/job_image.hpp"
#include "testbench/harness/simulation.hpp"

using namespace cmacsim;
using cmac::Status;
namespace reg = cmac::reg;
namespace field = cmac::field;

#define EXPECT(condition) \
  if (!(condition)) throw std::runtime_error("line " + std::to_string(__LINE__) + ": " #condition)

namespace {

struct Bench {
  platform::HostCpu& cpu;
  model::Accelerator& accelerator;
  core::Design design;
  cmac::Driver<platform::HostCpu> driver{cpu};
  uint32_t inputs = cmac::pack_codes(10, 20);
  int32_t target = 8000;
  int32_t output = -1;

  Status configure(uint32_t number) {
    const core::Descriptor& network = design.networks[number];
    return driver.configure(
        number, {&network.registers, testbench::flatten(network.offsets).data(), nullptr, nullptr});
  }
  uint32_t take_errors() {
    const uint32_t errors = cpu.read(reg::kErrors);
    cpu.write(reg::kErrors, errors);
    return errors;
  }
};

void on_two_networks(const std::function<void(Bench&)>& test, const core::Hardware& hardware = {}) {
  core::Settings settings;
  settings.inputs.resize(2);
  settings.weights = 1024;
  settings.rate = 1;
  const core::Design design =
      core::design_for({core::describe(settings), core::describe(settings)}, hardware);
  testbench::Software software;
  software.run = [&](testbench::Stage& stage) {
    platform::HostCpu cpu("cpu", stage.platform, [&](platform::HostCpu& running) {
      Bench bench{running, stage.platform.accelerator, design};
      EXPECT(bench.driver.open() == Status::kOk);
      EXPECT(bench.configure(0) == Status::kOk);
      test(bench);
    });
    return cpu.run();
  };
  testbench::SimulationOptions options;
  options.backend = Backend::kTlm;
  BOOST_TEST(testbench::simulate(design, options, software).failure == "");
}

}  // namespace

BOOST_AUTO_TEST_CASE(networks_keep_their_own_weights_and_rates) {
  on_two_networks([](Bench& b) {
    EXPECT(b.driver.build().networks == 2 && b.driver.build().lanes == 4);
    EXPECT(b.driver.recall(1, &b.inputs, &b.output) == Status::kBadArgument);
    EXPECT(b.configure(1) == Status::kOk);
    EXPECT(b.driver.set_rate(1, core::Factor::nearest(0.5 / 32, true).word()) == Status::kOk);
    for (const uint32_t number : {0, 1}) {
      EXPECT(b.driver.train(number, &b.inputs, &b.target, &b.output) == Status::kOk);
      EXPECT(b.output == 0);
    }
    EXPECT(b.driver.recall(0, &b.inputs, &b.output) == Status::kOk && b.output == 8000);
    EXPECT(b.driver.recall(1, &b.inputs, &b.output) == Status::kOk && b.output == 4000);
    EXPECT(b.driver.clear_weights() == Status::kOk);
    EXPECT(b.driver.recall(1, &b.inputs, &b.output) == Status::kOk && b.output == 0);
  });
}

BOOST_AUTO_TEST_CASE(submitting_fills_both_queues_and_loses_nothing) {
  on_two_networks([](Bench& b) {
    const int32_t room = b.driver.build().command_depth + b.driver.build().result_depth;
    for (int32_t n = 0; n < room; ++n) {
      EXPECT(b.driver.submit(cmac::Kind::kUpdate, 0, &b.inputs, &b.target) == Status::kOk);
    }
    EXPECT(b.driver.submit(cmac::Kind::kRecall, 0, &b.inputs, nullptr) == Status::kQueueFull);
    EXPECT(b.driver.recall(0, &b.inputs, &b.output) == Status::kPending);
    EXPECT(b.driver.clear_weights() == Status::kPending);
    for (int32_t n = 0; n < room; ++n) {
      EXPECT(b.driver.collect(0, &b.output) == Status::kOk && b.output == n * b.target);
    }
    EXPECT(b.driver.collect(0, &b.output) == Status::kBadArgument);
  });
}

BOOST_AUTO_TEST_CASE(a_network_that_does_not_fit_is_refused) {
  on_two_networks([](Bench& b) {
    cmac::NetworkRegisters& network = b.design.networks[1].registers;
    network.overlay_count = 33;
    EXPECT(b.configure(1) == Status::kDoesNotFit);
    network.overlay_count = 32;
    network.base += 1;
    EXPECT(b.configure(1) == Status::kRefused);
    EXPECT(b.driver.errors() == field::kErrorsValue.mask());
    EXPECT(b.driver.run_batch(cmac::Kind::kRecall, 0, nullptr, 1, nullptr) == Status::kDoesNotFit);
  });
}

BOOST_AUTO_TEST_CASE(each_misuse_sets_its_own_error_and_harms_no_weight) {
  on_two_networks([](Bench& b) {
    EXPECT(b.driver.train(0, &b.inputs, &b.target, &b.output) == Status::kOk);
    b.cpu.read(reg::result(0));
    EXPECT(b.take_errors() == field::kErrorsUnderflow.mask());
    b.cpu.write(0x3000, 1);
    EXPECT(b.take_errors() == field::kErrorsAddress.mask());
    b.cpu.write(reg::kCommand, field::kCommandNetwork.put(1));
    EXPECT(b.take_errors() == field::kErrorsCommand.mask());
    b.cpu.write(reg::kWeightData, 40000);
    EXPECT(b.take_errors() == field::kErrorsValue.mask());
    for (int n = 0; n < 20; ++n) b.cpu.write(reg::kCommand, 0);
    EXPECT(b.take_errors() == field::kErrorsOverflow.mask());
    b.cpu.write(reg::kClear, field::kClearWeights.mask());
    EXPECT(b.take_errors() == field::kErrorsBusy.mask());
    EXPECT(b.driver.reset() == Status::kOk);
    EXPECT(b.driver.recall(0, &b.inputs, &b.output) == Status::kOk && b.output == b.target);
  });
}

BOOST_AUTO_TEST_CASE(a_recall_is_one_write_for_each_input_word_and_one_read) {
  struct Counting {
    platform::HostCpu& cpu;
    int reads = 0;
    int writes = 0;
    uint32_t read(uint32_t offset) { return ++reads, cpu.read(offset); }
    void write(uint32_t offset, uint32_t value) { ++writes, cpu.write(offset, value); }
    static bool wait_for_interrupt(uint32_t) { return false; }
  };
  on_two_networks([](Bench& b) {
    Counting bus{b.cpu};
    cmac::Driver driver(bus);
    const core::Descriptor& network = b.design.networks[0];
    EXPECT(driver.open() == Status::kOk);
    EXPECT(driver.configure(0, {&network.registers, testbench::flatten(network.offsets).data(),
                                nullptr, nullptr}) == Status::kOk);
    bus.reads = bus.writes = 0;
    EXPECT(driver.recall(0, &b.inputs, &b.output) == Status::kOk);
    EXPECT(bus.reads == 1 && bus.writes == 1);
  });
}

BOOST_AUTO_TEST_CASE(a_warm_reset_is_noticed_and_keeps_the_weights_only_if_built_to) {
  for (const bool keeps : {false, true}) {
    core::Hardware hardware;
    hardware.keep_weights = keeps;
    on_two_networks(
        [keeps](Bench& b) {
          const std::vector<int32_t> weights(1024, 3);
          const cmac::NetworkRegisters& network = b.design.networks[0].registers;
          EXPECT(b.driver.load_weights(network, weights.data(), false) == Status::kOk &&
                 !b.driver.weights_loaded());
          EXPECT(b.driver.load_weights(network, weights.data()) == Status::kOk &&
                 b.driver.weights_loaded());
          b.accelerator.reset(b.cpu.cycle());
          EXPECT(b.driver.recall(0, &b.inputs, &b.output) == Status::kRefused);
          EXPECT(b.driver.open() == Status::kOk && b.configure(0) == Status::kOk);
          EXPECT(b.driver.weights_loaded() == keeps);
          EXPECT(b.driver.recall(0, &b.inputs, &b.output) == Status::kOk &&
                 b.output == (keeps ? 96 : 0));
          EXPECT(b.driver.clear_weights() == Status::kOk && !b.driver.weights_loaded());
        },
        hardware);
  }
}

BOOST_AUTO_TEST_CASE(an_absent_accelerator_is_not_found) {
  struct EmptyBus {
    uint32_t read(uint32_t) { return 0; }
    void write(uint32_t, uint32_t) {}
  } bus;
  BOOST_TEST((cmac::Driver(bus).open() == Status::kNotFound));
}
