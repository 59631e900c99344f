#include "cmacsim/export/vectors.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <cstring>

#include "firmware/composite/composite.hpp"
#include "firmware/composite/resident_networks.hpp"
#include "platform/host_cpu.hpp"
#include "support/tool_runner.hpp"
#include "testbench/harness/job_image.hpp"
#include "testbench/harness/simulation.hpp"

namespace cmacsim::exporting {
namespace {

using model::Cycle;

// The first word is the lowest.
template <class Word>
std::string hex_words(const Word* words, uint32_t count) {
  std::string text;
  while (count != 0) text += fmt::format("_{:08x}", static_cast<uint32_t>(words[--count]));
  return text;
}

// The driver's Bus. It writes down what crosses the accelerator's ports, as cmac_tb.sv reads it,
// and passes all of it on to be compared.
class RecordingCpu final : public platform::HostCpu, public model::Observer {
 public:
  RecordingCpu(const sc_core::sc_module_name& name, platform::Platform& platform,
               const std::function<void(RecordingCpu&)>& firmware)
      : HostCpu(name, platform, [this, firmware](HostCpu&) { firmware(*this); }),
        accelerator_(platform.accelerator),
        build_(platform.accelerator.build()),
        recorder_(*platform.accelerator.observer()) {
    platform.accelerator.observe(this);
    platform.dma.on_sample_beat = [this, &platform,
                                   record = platform.dma.on_sample_beat](Cycle taken) {
      if (record) record(taken);
      add_beat(static_cast<model::SampleSource&>(platform.dma).next_beat(), taken);
    };
    platform.dma.on_result = [this, record = platform.dma.on_result](
                                 Cycle taken, const int32_t* outputs, bool last) {
      if (record) record(taken, outputs, last);
      add_result(taken, outputs, last);
    };
  }

  uint32_t read(uint32_t offset) {
    offered_ = cycle() + kCyclesPerAccess;
    return HostCpu::read(offset);
  }
  void write(uint32_t offset, uint32_t value) {
    offered_ = cycle() + kCyclesPerAccess;
    HostCpu::write(offset, value);
  }

  void reset() {
    const Cycle at = cycle();
    accelerator_.reset(at);
    pause(1);
    accesses_.push_back({at - std::exchange(answered_, at), 0, {}, 0, true});
  }

  // Ends each list with a record that never falls due.
  std::vector<testbench::SourceFile> finish_lists() {
    constexpr uint32_t kNeverDue = 0x7FFFFFFF;
    const std::vector<uint32_t> zeros(std::max(build_.stream_words, build_.outputs));
    accesses_.push_back({kNeverDue, 0, {}, 0});
    add_beat({kNeverDue, zeros.data(), 0, false}, kNeverDue);
    add_result(kNeverDue, zeros.data(), false);
    add_edge(kNeverDue);
    std::string accesses;
    for (const auto& [gap, delay, access, count, resets] : accesses_) {
      accesses += fmt::format("{:08x}_{:03x}_{:d}_{:d}_{:04x}_{:08x}_{:08x}\n", gap, delay,
                              resets ? 2 : access.write, access.refused, access.address,
                              access.data, count);
    }
    return {{list_file(kLists[0]), accesses},
            {list_file(kLists[1]), beats_},
            {list_file(kLists[2]), results_},
            {list_file(kLists[3]), edges_}};
  }

 private:
  struct Record {
    Cycle gap;
    Cycle delay;
    model::Access access;
    uint32_t weight_count;
    bool resets = false;
  };

  void on_access(const model::Access& access, Cycle completed) override {
    recorder_.on_access(access, completed);
    Record record{offered_ - answered_, completed - offered_, access, 0};
    answered_ = completed;
    if (access.write && access.address == cmac::reg::kWeightData) {
      Record& last = accesses_.back();
      if (last.weight_count != 0 && last.gap == record.gap && last.delay == record.delay) {
        ++last.weight_count;
        return;
      }
      record.access.data = 0;
      record.weight_count = 1;
    }
    accesses_.push_back(record);
  }
  void on_operation(const model::OperationTrace& operation) override {
    recorder_.on_operation(operation);
  }
  void on_interrupt(bool level, Cycle from) override {
    recorder_.on_interrupt(level, from);
    add_edge(from);
  }

  void add_edge(Cycle from) { edges_ += fmt::format("{:08x}\n", from); }
  void add_beat(const model::SampleBeat& beat, Cycle taken) {
    beats_ += fmt::format("{:08x}_{:08x}_{:02x}_{:d}{}\n", beat.valid_from, taken, beat.user,
                          beat.last, hex_words(beat.words, std::max(build_.stream_words, 1U)));
  }
  template <class Word>
  void add_result(Cycle taken, const Word* outputs, bool last) {
    results_ += fmt::format("{:08x}_{:d}{}\n", taken, last, hex_words(outputs, build_.outputs));
  }

  model::Accelerator& accelerator_;
  const cmac::Build& build_;
  model::Observer& recorder_;
  Cycle offered_ = 0;
  Cycle answered_ = 0;
  std::vector<Record> accesses_;
  std::string beats_;
  std::string results_;
  std::string edges_;
};

// The firmware whose work is recorded.
class Exercise {
 public:
  Exercise(RecordingCpu& cpu, const core::Design& design, const Network& network,
           const testbench::Samples& rows)
      : cpu_(cpu),
        design_(design),
        network_(network),
        rows_(rows),
        sample_words_(build_.input_words() + build_.outputs) {
    // The queues and streams are tried on the first part, with as much of each row as it takes.
    const core::Settings& first = network.parts[0].settings;
    for (uint32_t row = 0; row < rows.rows; ++row) {
      std::memcpy(sample(row), codes(row),
                  2 * std::min(first.inputs.size(), network.inputs.size()));
      std::copy_n(targets(row), std::min<size_t>(first.outputs, network.scales.size()),
                  operands(row));
    }
  }

  void run() {
    resume();
    if (build_.keep_weights) {
      cpu_.reset();
      resume();
    }
    recall_all();
    for (uint32_t row = 0; row < rows_.rows; row += 4)
      algorithm_.train(codes(row), targets(row), outputs_);
    learn_through_the_queues();
    driver_.use_interrupt(true);
    recall_all();
    driver_.use_interrupt(false);
    for (const cmac::Kind kind : {cmac::Kind::kTrain, cmac::Kind::kRecall}) {
      if (build_.stream_words == 0) break;
      require(driver_.run_batch(kind, 0, sample(0), rows_.rows, operands(rows_.rows)));
    }
    read_status();
  }

 private:
  static void require(cmac::Status status) {
    if (status != cmac::Status::kOk) {
      throw std::runtime_error(cmac::kStatusNames[static_cast<size_t>(status)]);
    }
  }

  // As the exported firmware does.
  void resume() {
    require(driver_.open());
    const bool loads = !driver_.weights_loaded();
    if (loads && build_.keep_weights) require(driver_.clear_weights());
    const uint32_t kept = network_.combination.kept_networks;
    const int32_t* weights = network_.weights.data();
    for (uint32_t n = 0; n < network_.parts.size(); ++n) {
      const core::Descriptor& part = design_.networks[n];
      const std::vector<uint16_t> offsets = testbench::flatten(part.offsets);
      const std::vector<uint16_t> thresholds = testbench::flatten(part.thresholds);
      require(driver_.configure(
          n, {&part.registers, offsets.data(), thresholds.data(), part.bump.data()}));
      parts_.describe(n, part.registers);
      if (!loads || n >= kept) continue;
      require(driver_.load_weights(
          part.registers, std::exchange(weights, weights + network_.parts[n].weight_count()),
          n + 1 == kept));
    }
  }

  uint32_t* sample(uint32_t row) {
    return cpu_.at<uint32_t>(cmac::map::kRam) + row * sample_words_;
  }
  int32_t* operands(uint32_t row) {
    return reinterpret_cast<int32_t*>(sample(row) + build_.input_words());
  }

  const uint16_t* codes(uint32_t row) const { return &rows_.codes[row * network_.inputs.size()]; }
  const int32_t* targets(uint32_t row) const {
    return &rows_.targets[row * network_.scales.size()];
  }

  void recall_all() {
    for (uint32_t row = 0; row < rows_.rows; ++row) algorithm_.recall(codes(row), outputs_);
    require(parts_.status());
  }

  // Two commands are in flight at once. An update takes the target as its error, which is large.
  void learn_through_the_queues() {
    for (uint32_t row = 0; row < rows_.rows; ++row) {
      const cmac::Kind kind = row % 4 == 3 ? cmac::Kind::kUpdate : cmac::Kind::kTrain;
      require(driver_.submit(kind, 0, sample(row), operands(row)));
      if (row != 0) require(driver_.collect(0, outputs_));
    }
    require(driver_.collect(0, outputs_));
  }

  // The counters, a weight, and a read that is refused because there is no result.
  void read_status() {
    const auto last = static_cast<uint32_t>(cmac::Counter::kClampedInputs);
    for (uint32_t counter = 0, value = 0; build_.counters && counter <= last; ++counter) {
      require(driver_.read_counter(static_cast<cmac::Counter>(counter), value));
    }
    require(driver_.reset());
    cpu_.write(cmac::reg::kWeightAddress, 0);
    cpu_.read(cmac::reg::kWeightData);
    cpu_.read(cmac::reg::result(0));
    cpu_.read(cmac::reg::kErrors);
  }

  RecordingCpu& cpu_;
  cmac::Driver<RecordingCpu> driver_{cpu_};
  const core::Design& design_;  // whose descriptors also say where each part's weights lie
  const cmac::Build& build_ = design_.build;
  const Network& network_;
  cmac::ResidentNetworks<RecordingCpu> parts_{driver_};
  cmac::Composite<decltype(parts_)> algorithm_{network_.combination, parts_};
  const testbench::Samples& rows_;
  uint32_t sample_words_;
  int32_t outputs_[cmac::kMaxOutputs] = {};
};

}  // namespace

Vectors record_vectors(const core::Design& design, const Network& network,
                       const testbench::Samples& rows,
                       const testbench::SimulationOptions& options) {
  // A back end runs in a process of its own, which hands the lists back as files.
  const ScratchFolder scratch;
  testbench::Software software;
  software.run = [&](testbench::Stage& stage) {
    RecordingCpu cpu("cpu", stage.platform,
                     [&](RecordingCpu& bus) { Exercise(bus, design, network, rows).run(); });
    const Cycle end = cpu.run();
    if (stage.is_reported) testbench::write_sources(cpu.finish_lists(), scratch.path());
    return end;
  };
  const testbench::SimulationResult result = testbench::simulate(design, options, software);
  if (!result.passed()) {
    throw Mismatch(result.failure.empty() ? result.comparison.value().first_mismatch
                                          : result.failure);
  }

  Vectors vectors{{},
                  {{"LAST_CYCLE", std::to_string(result.cycles)},
                   {"VECTOR_SOURCE",
                    options.reports_rtl() ? "this RTL as it was exported" : "cmacsim's model"}}};
  for (const char* list : kLists) {
    const std::string& text =
        vectors.files.emplace_back(testbench::read_source(scratch.path(), list_file(list))).text;
    vectors.values[boost::to_upper_copy(std::string(list))] =
        std::to_string(std::count(text.begin(), text.end(), '\n') - 1);
  }
  return vectors;
}

}  // namespace cmacsim::exporting
