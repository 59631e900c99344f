#include <boost/test/unit_test.hpp>
#include <set>

#include "bench.hpp"
#include "platform/rv32_cpu.hpp"
#include "testbench/harness/host_job.hpp"
#include "testbench/harness/simulation.hpp"

namespace cmacsim::testbench::test {
namespace {

constexpr std::array kTransfers = {Transfer::kPoll, Transfer::kInterrupt, Transfer::kStream};

// Writing N raises its line N cycles later. Reading gives how long ago it rose, and lowers it.
class Alarm final : public platform::WordDevice {
 public:
  Alarm(const sc_core::sc_module_name& name, Stage& stage, platform::Rv32Cpu& cpu)
      : WordDevice(name, stage.platform.accelerator.clock()) {
    stage.platform.bus.attach(socket, kExtraDevice, 4);
    cpu.connect(rv32::Interrupt::kExternal, [this](model::Cycle cycle) {
      return platform::LineState{cycle >= due_, cycle >= due_ ? model::kNever : due_};
    });
  }

 private:
  bool read(uint32_t, uint32_t& value, model::Cycle cycle) override {
    value = cycle - std::exchange(due_, model::kNever);
    return true;
  }
  bool write(uint32_t, uint32_t value, model::Cycle cycle) override {
    due_ = cycle + value;
    return true;
  }

  model::Cycle due_ = model::kNever;
};

void check_same_for_every_quantum(Bench& bench, Exercise exercise) {
  std::optional<std::array<size_t, kComparedKinds>> first;
  for (const uint64_t quantum : {1, 2, 7, 100, 10'000, 1'000'000'000}) {
    BOOST_TEST_CONTEXT("quantum " << quantum) {
      bench.options.cpu.quantum = quantum;
      require_pass(bench.run(exercise).simulation);
      if (!first) first = bench.event_digests;
      BOOST_TEST(bench.event_digests == *first, boost::test_tools::per_element());
    }
  }
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(virtual_platform, Bench)

BOOST_AUTO_TEST_CASE(one_binary_does_the_same_on_model_and_rtl_for_every_quantum) {
  simulation.bus_wait_states = 1;
  simulation.stream_stall_percent = 20;
  options.cpu.background_gap = 700;
  options.cpu.background_cycles = 45;
  std::set<std::string> sums;
  for (const Transfer transfer : kTransfers) {
    job.transfer = transfer;
    check_same_for_every_quantum(*this, Exercise::kTickingRecalls);
    for (const EventKind kind : {EventKind::kAccess, EventKind::kDeviceAccess, EventKind::kUart,
                                 EventKind::kExit, EventKind::kShare}) {
      BOOST_TEST(event_digests[static_cast<int>(kind)] != 0U);
    }
    BOOST_TEST((event_digests[static_cast<int>(EventKind::kInterrupt)] != 0) ==
               (transfer == Transfer::kInterrupt));
    sums.insert(uart.substr(0, uart.find(" in cycle")));
  }
  BOOST_TEST(sums.size() == 1U);
}

BOOST_AUTO_TEST_CASE(the_application_gives_the_same_results_on_both_processors) {
  job.epochs = 2;
  for (const Transfer transfer : kTransfers) {
    job.transfer = transfer;
    const Rv32JobResult rv32 = run_rv32_job(job, simulation, options);
    require_pass(rv32.job.simulation);
    SimulationOptions on_model;
    on_model.backend = Backend::kTlm;
    const JobResult host = run_job(job, on_model);
    BOOST_TEST(rv32.job.test_outputs.size() == job.test.rows);
    BOOST_CHECK(rv32.job.test_outputs == host.test_outputs);
    BOOST_CHECK(rv32.job.weights == host.weights);
    BOOST_TEST(rv32.firmware.profile.commands == job.train.rows + job.test.rows);
    BOOST_TEST(rv32.firmware.profile.recalls ==
               (transfer == Transfer::kStream ? 1 : job.train.rows + job.test.rows));
    BOOST_TEST(rv32.counters_of_recalls[0] == job.train.rows + job.test.rows);
  }
}

BOOST_AUTO_TEST_CASE(ram_under_a_running_dma_is_up_to_date) {
  check_same_for_every_quantum(*this, Exercise::kWatchDma);
  BOOST_TEST(reports.size() == 40U);
}

BOOST_AUTO_TEST_CASE(an_extra_device_wakes_the_processor_on_time) {
  add_device = [](Stage& stage, platform::Rv32Cpu& cpu) {
    return std::make_shared<Alarm>("alarm", stage, cpu);
  };
  check_same_for_every_quantum(*this, Exercise::kExtraDevice);
  BOOST_TEST_REQUIRE(reports.size() == 1U);
  BOOST_TEST(reports[0].value < 80U);  // the way into the handler
}

BOOST_AUTO_TEST_CASE(a_wait_for_an_interrupt_that_never_comes_ends) {
  require_pass(run(Exercise::kTimeout).simulation);
  BOOST_TEST(reports.at(0).value >= 3000U);
  BOOST_TEST(reports.at(0).value < 3300U);
}

BOOST_AUTO_TEST_CASE(bytes_and_halfwords_reach_the_pins_as_words_with_strobes) {
  options.cpu.on_refusal = platform::OnRefusal::kIgnore;
  constexpr uint32_t kId = cmac::kIdentity;
  const uint32_t refused = cmac::field::kErrorsAddress.mask();
  const std::vector<uint32_t> expected = {kId & 0xFF, kId >> 8 & 0xFF, kId >> 16 & 0xFF,
                                          kId >> 24,  kId & 0xFFFF,    kId >> 16,
                                          0,          refused,         refused};
  for (const Backend backend : {Backend::kBoth, Backend::kRtl}) {
    simulation.backend = backend;
    BOOST_TEST(profile(Exercise::kNarrowAccesses).recalls == 1U);
    std::vector<uint32_t> values;
    for (const Report& report : reports) values.push_back(report.value);
    BOOST_TEST(values == expected, boost::test_tools::per_element());
  }
}

BOOST_AUTO_TEST_CASE(progress_moves_while_weights_are_loaded_and_read_back) {
  core::Settings settings = usual_settings();
  settings.weights = 1 << 20;
  settings.layout = core::Layout::kShared;
  job = random_job(settings);
  simulation.backend = Backend::kTlm;
  std::vector<double> fractions = {0};
  JobHooks hooks;
  hooks.progress = [&](double done) { fractions.push_back(done); };
  require_pass(run_job(job, simulation, hooks).simulation);
  // The commands are a thousandth of this job's accesses.
  BOOST_TEST(std::set(fractions.begin(), fractions.end()).size() > 30U);
  for (size_t at = 1; at < fractions.size(); ++at) {
    BOOST_TEST(fractions[at] >= fractions[at - 1]);
    BOOST_TEST(fractions[at] < fractions[at - 1] + 0.05);
  }
  BOOST_TEST(fractions.back() == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::testbench::test
