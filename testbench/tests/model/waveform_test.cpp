// The model's waveform, against the events of the same run.
#include <boost/test/unit_test.hpp>
#include <fstream>
#include <map>

#include "platform/host_cpu.hpp"
#include "support/tool_runner.hpp"
#include "testbench/harness/job_image.hpp"
#include "testbench/harness/simulation.hpp"

namespace cmacsim::testbench {
namespace {

constexpr uint64_t kPicosecondsAt50Mhz = 20'000;

// Each signal's value from each cycle on.
struct Vcd {
  explicit Vcd(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::map<std::string, std::string> names;
    int64_t time = -1;
    for (std::string word, id; file >> word;) {
      if (word == "$var") {
        file >> word >> word >> id;
        file >> names[id];
      } else if (word[0] == '#') {
        BOOST_TEST_REQUIRE(std::stoll(word.substr(1)) > time);
        time = std::stoll(word.substr(1));
        BOOST_TEST_REQUIRE(time % kPicosecondsAt50Mhz == 0);
      } else if (word[0] == 'b' && file >> id) {
        signals[names.at(id)][time / kPicosecondsAt50Mhz] = std::stoul(word.substr(1), nullptr, 2);
      }
    }
  }

  uint32_t at(const std::string& name, uint64_t cycle) const {
    return std::prev(signals.at(name).upper_bound(cycle))->second;
  }

  std::vector<uint64_t> cycles_high(const std::string& name) const {
    std::vector<uint64_t> cycles;
    for (uint64_t cycle = 0; cycle <= signals.at(name).rbegin()->first; ++cycle) {
      if (at(name, cycle) != 0) cycles.push_back(cycle);
    }
    return cycles;
  }

  std::map<std::string, std::map<uint64_t, uint32_t>> signals;
};

struct Traced {
  Traced() {
    core::Settings settings;
    settings.inputs.resize(2);
    settings.weights = 1024;
    design = core::design_for({core::describe(settings)}, {});
    options.backend = Backend::kTlm;
    options.clock_mhz = 50;
    options.model_waveform = folder.path() / "trace.vcd";
  }

  // Three commands at a time are in flight, so the interrupt's edges are known long before them.
  void train(platform::HostCpu& cpu) const {
    const auto check = [](cmac::Status status) {
      if (status != cmac::Status::kOk) throw std::runtime_error("the driver stopped");
    };
    const core::Descriptor& network = design.networks[0];
    cmac::Driver driver(cpu);
    check(driver.open());
    check(driver.configure(0, {&network.registers, flatten(network.offsets).data(), {}, {}}));
    driver.use_interrupt(true);
    const uint32_t inputs = cmac::pack_codes(10, 20);
    for (int32_t round = 0, target = -8000, output = 0; round < 10; ++round) {
      for (int i = 0; i < 3; ++i) check(driver.submit(cmac::Kind(i % 2), 0, &inputs, &target));
      for (int i = 0; i < 3; ++i) check(driver.collect(0, &output));
    }
    cpu.pause(10);
  }

  std::string run(bool fails = false) {
    Software software;
    software.wants_operations = true;
    software.on_event = [&](const Event& event) { events[event.kind].push_back(event); };
    software.run = [&](Stage& stage) {
      platform::HostCpu cpu("cpu", stage.platform, [&](auto& running) { train(running); });
      const model::Cycle cycles = cpu.run();
      if (fails) throw std::runtime_error("planned");
      return cycles;
    };
    return simulate(design, options, software).failure;
  }

  std::vector<uint64_t> cycles_of(EventKind kind) {
    std::vector<uint64_t> cycles;
    for (const Event& event : events[kind]) cycles.push_back(event.cycle);
    return cycles;
  }

  ScratchFolder folder;
  core::Design design;
  SimulationOptions options;
  std::map<EventKind, std::vector<Event>> events;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_waveform_has_each_operation_and_interrupt_in_its_cycle, Traced) {
  BOOST_TEST_REQUIRE(run() == "");
  const Vcd vcd(options.model_waveform);
  BOOST_TEST_REQUIRE(events[EventKind::kResult].size() == 30);
  BOOST_TEST(vcd.cycles_high("accept") == cycles_of(EventKind::kAccepted));
  BOOST_TEST(vcd.cycles_high("start") == cycles_of(EventKind::kStarted));
  BOOST_TEST(vcd.cycles_high("end") == cycles_of(EventKind::kResult));
  for (const Event& accepted : events[EventKind::kAccepted]) {
    BOOST_TEST(vcd.at("command", accepted.cycle) == accepted.value);
  }
  for (size_t i = 0; i < 30; ++i) {
    const Event& result = events[EventKind::kResult][i];
    BOOST_TEST(vcd.at("result_0", result.cycle) == result.value);
    if (i % 3 != 0) continue;
    BOOST_TEST(vcd.at("irq", result.cycle) == 0);
    BOOST_TEST(vcd.at("irq", result.cycle + 1) == 1);
  }
  BOOST_TEST(static_cast<int32_t>(vcd.signals.at("result_0").rbegin()->second) < 0);
  BOOST_TEST(vcd.signals.at("irq").rbegin()->second == 0);
}

BOOST_FIXTURE_TEST_CASE(software_that_fails_still_leaves_its_waveform, Traced) {
  BOOST_TEST(run(true) == "on the model, planned");
  BOOST_TEST(Vcd(options.model_waveform).cycles_high("end").size() == 30);
}

BOOST_FIXTURE_TEST_CASE(a_waveform_that_cannot_be_written_fails_the_run, Traced) {
  options.model_waveform = folder.path() / "absent/trace.vcd";
  BOOST_TEST(run().find("absent/trace.vcd") != std::string::npos);
}

}  // namespace cmacsim::testbench
