#include "testbench/cosim/run_firmware.hpp"

#include <fmt/format.h>

#include "testbench/cosim/diagnosis.hpp"
#include "testbench/cosim/firmware_recorder.hpp"
#include "testbench/cosim/learned_weights.hpp"
#include "testbench/cosim/ram_image.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim::testbench {
namespace {

constexpr uint64_t kCyclesAroundDivergence = 200;

void take_exit_field(FirmwareResult& result, const Event& event) {
  if (event.tag == kExitStatus) result.exit_status = event.value;
  if (event.tag == kInstructionsLow) result.instructions |= event.value;
  if (event.tag == kInstructionsHigh) result.instructions |= uint64_t{event.value} << 32;
  if (event.tag == kHasLearned) result.has_learned = event.value != 0;
  if (event.tag == kStackPeak) result.stack_peak_bytes = event.value;
}

class FirmwareRun {
 public:
  FirmwareRun(const core::Design& design, const Rv32Options& options, const Firmware& firmware)
      : design_(design),
        options_(options),
        firmware_(firmware),
        elf_(firmware.elf),
        image_(elf_, options, firmware) {}

  FirmwareResult run(const SimulationOptions& simulation) const {
    FirmwareResult result;
    if (const auto stack = elf_.stack()) result.stack_bytes = stack->size;
    ProfileCollector collector(result.profile, options_.on_recall);
    const Recording recording{simulation.backend == Backend::kBoth, firmware_.debugger != nullptr};
    result.simulation =
        simulate(design_, simulation, software(options_.cpu, recording, [&](const Event& event) {
                   collector.take(event);
                   if (event.kind == EventKind::kUart && options_.on_uart) {
                     options_.on_uart(static_cast<char>(event.value));
                   } else if (event.kind == EventKind::kExit) {
                     take_exit_field(result, event);
                   } else if (event.kind == EventKind::kData && firmware_.saved_networks != 0 &&
                              static_cast<Channel>(event.tag) == Channel::kWeight) {
                     result.weights.push_back(static_cast<int32_t>(event.value));
                   }
                   if (firmware_.on_event) firmware_.on_event(event);
                 }));
    result.profile.functions = std::exchange(result.simulation.text, {});
    const std::optional<Comparison>& comparison = result.simulation.comparison;
    if (comparison && !comparison->first_mismatch.empty() && !comparison->plant_differs_first) {
      result.divergence = replay(simulation, *comparison);
    }
    return result;
  }

 private:
  Software software(const platform::Rv32Settings& settings, const Recording& recording,
                    std::function<void(const Event&)> on_event) const {
    return {image_.ram_bytes(),
            [this, settings, recording](Stage& stage) {
              return run_back_end(stage, settings, recording);
            },
            std::move(on_event), firmware_.wants_operations};
  }

  model::Cycle run_back_end(Stage& stage, const platform::Rv32Settings& settings,
                            const Recording& recording) const {
    platform::Rv32Cpu cpu("cpu", stage.platform, elf_, settings);
    image_.load(stage.platform.ram);
    const std::unique_ptr<Harness> harness =
        firmware_.harness ? firmware_.harness(stage, cpu) : std::make_unique<Harness>();
    const rv32::SourceMap sources(elf_);
    std::optional<FunctionProfiler> functions;
    if (options_.profiles_functions && stage.is_reported && recording.locate_at == model::kNever)
      functions.emplace(cpu.processor(), sources);
    FirmwareRecorder recorder(stage, cpu, *harness, recording, functions ? &*functions : nullptr);
    cpu.after_exit = [&] {
      if (recorder.has_learned() && firmware_.saved_networks != 0)
        send_learned_weights(cpu, design_, firmware_.saved_networks, stage.events);
    };
    const platform::Ending ending = cpu.run(recorder, firmware_.debugger);
    recorder.finish(ending);

    if (functions) stage.events.say(json_text(functions->result()));
    if (recording.locate_at != model::kNever) {
      const std::vector<uint32_t>& place =
          recorder.located().empty() ? ending.call_chain : recorder.located();
      stage.events.say(describe_place(sources, place));
    } else {
      if (ending.kind == platform::Ending::Kind::kExit) harness->on_exit(ending.exit_status);
      stage.events.fail(diagnose(ending, cpu.processor(), design_.build, sources));
    }
    return cpu.processor().cycle();
  }

  // Runs are repeatable, so the first one need not keep a waveform or the place of every access.
  std::string replay(SimulationOptions simulation, const Comparison& comparison) const {
    const bool was_seen = !comparison.first_access_mismatch.empty();
    const uint64_t cycle =
        was_seen ? comparison.first_access_mismatch_cycle : comparison.first_mismatch_cycle;
    if (cycle >= model::kNever) return "";
    const uint64_t first = std::min(cycle, comparison.first_mismatch_cycle);
    simulation.backend = Backend::kRtl;
    simulation.waveform = options_.divergence_waveform;
    simulation.waveform_from = first - std::min(first, kCyclesAroundDivergence);
    simulation.waveform_until = first + kCyclesAroundDivergence;
    platform::Rv32Settings settings = options_.cpu;
    settings.cycle_limit = cycle + kCyclesAroundDivergence;
    const std::string place =
        simulate(design_, simulation, software(settings, {false, false, cycle}, {})).text;
    return was_seen ? fmt::format("The firmware first saw a difference in {}{}",
                                  comparison.first_access_mismatch, place)
                    : fmt::format("The firmware's next access after cycle {} was{}", cycle, place);
  }

  const core::Design& design_;
  const Rv32Options& options_;
  const Firmware& firmware_;
  rv32::ElfFile elf_;
  RamImage image_;
};

}  // namespace

FirmwareResult run_firmware(const core::Design& design, const SimulationOptions& simulation,
                            const Rv32Options& options, const Firmware& firmware) {
  if (firmware.debugger != nullptr && simulation.backend == Backend::kBoth) {
    throw std::invalid_argument("a debugger can drive only one back end");
  }
  options.cpu.timing.validate();
  return FirmwareRun(design, options, firmware).run(simulation);
}

std::filesystem::path built_firmware(const std::string& name) {
  return install_prefix() / "lib/cmacsim" / (name + ".elf");
}

}  // namespace cmacsim::testbench
