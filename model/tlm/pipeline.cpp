#include "tlm/pipeline.hpp"

namespace cmacsim::model {

Pipeline::Pipeline(const cmac::Build& build, DescriptorRegisters& descriptors,
                   WeightSram& weight_sram)
    : build_(build), descriptors_(descriptors), weight_sram_(weight_sram), scheduler_(build) {}

inline Cycle Pipeline::head_from() const {
  return std::max({at(started_).trace.accepted + build_.command_stages,
                   at(started_ - 1).trace.started + 1, held_until_});
}

inline Cycle Pipeline::slot_from() const {
  return started_ - taken_ == build_.result_depth ? kNever
                                                  : at(started_ - build_.result_depth).taken + 1;
}

// Counts the head command's cycles before `until`, by what it was waiting for.
inline Pipeline::Waiting Pipeline::count_waiting(Cycle until) {
  const Cycle from = std::min(head_from(), until);
  const Cycle has_slot = std::clamp(slot_from(), from, until);
  count(cmac::Counter::kStallResult) += has_slot - from;
  count(learned_last_ ? cmac::Counter::kStallUpdate : cmac::Counter::kStallRead) +=
      until - has_slot;
  return {from, has_slot};
}

[[gnu::noinline]] PhaseCycles Pipeline::phases(Cycle accepted, Waiting waiting, Cycle started,
                                               uint32_t beats,
                                               const Scheduler::Times& times) const {
  PhaseCycles phases{};
  phases[Phase::kCommandQueue] = waiting.at_head - accepted;
  phases[Phase::kStallResult] = waiting.has_slot - waiting.at_head;
  phases[learned_last_ ? Phase::kStallUpdate : Phase::kStallRead] = started - waiting.has_slot;
  phases[Phase::kAddressing] =
      core::Quantiser::depth(build_) + core::AddressGenerator::depth(build_);
  phases[Phase::kHash] = core::HashUnit::depth(build_);
  phases[Phase::kHeld] = times.held;
  phases[Phase::kSram] = beats - 1 + WeightSram::depth(build_);
  phases[Phase::kConflict] = times.read_stalls;
  phases[Phase::kSumming] = build_.sum_cycles();
  phases[Phase::kResultQueue] = build_.result_stages;
  return phases;
}

inline void Pipeline::start(Cycle cycle) {
  const Waiting waiting = count_waiting(cycle);
  Command& command = at(started_++);
  OperationTrace& trace = command.trace;
  const auto kind = static_cast<cmac::Kind>(cmac::field::kCommandKind.get(trace.command));
  const uint32_t number = cmac::field::kCommandNetwork.get(trace.command);
  core::Network& network = *descriptors_.network(number);

  std::memset(trace.results, 0, sizeof trace.results);
  network.tally() = {};
  // The quantiser, address generator and hash unit find the words; then come sums and updates.
  network.execute(kind, command.codes, command.operands, trace.results, weight_sram_.words());

  uint8_t conflicts[cmac::kMaxOverlays];
  if (build_.shared) weight_sram_.count_conflicts(network, conflicts);
  const bool learns = kind != cmac::Kind::kRecall;
  const uint32_t beats = ((network.overlays() - 1) >> __builtin_ctz(build_.lanes)) + 1;
  const Scheduler::Times times = scheduler_.start(
      cycle, {number, learns, beats, network.overlays(), network.words(), conflicts});
  if (counts_phases_) trace.phases = phases(trace.accepted, waiting, cycle, beats, times);
  learned_last_ = learns && !build_.overlap;
  trace.started = cycle;
  trace.ended = times.ended;

  count(cmac::Counter::kOperations) += 1;
  const Cycle idle_from = std::max(idle_from_, times.finished + 1);
  count(cmac::Counter::kBusyCycles) += idle_from - std::max(trace.accepted + 1, idle_from_);
  count(cmac::Counter::kStallConflict) += times.read_stalls + times.write_stalls;
  count(cmac::Counter::kSaturations) += network.tally().saturated_weights;
  count(cmac::Counter::kClampedInputs) += network.tally().clamped_inputs;
  idle_from_ = idle_from;
}

Cycle Pipeline::start_before(Cycle limit) {
  while (started_ != accepted_) {
    const Cycle slot = slot_from();
    if (slot == kNever) break;
    const Cycle cycle = scheduler_.earliest_start(
        std::max(head_from(), slot), cmac::field::kCommandNetwork.get(at(started_).trace.command));
    if (cycle >= limit) return cycle;
    start(cycle);
  }
  return kNever;
}

void Pipeline::reset() {
  scheduler_ = Scheduler(build_);
  ring_ = {};
  accepted_ = started_ = taken_ = idle_from_ = 0;
  learned_last_ = false;
  clear_counters();
}

void Pipeline::drop_queued(Cycle cycle) {
  if (started_ == accepted_) return;
  count_waiting(cycle + 1);
  const Cycle busy_from = std::max(at(started_).trace.accepted + 1, idle_from_);
  idle_from_ = std::max(idle_from_, cycle + 1);
  count(cmac::Counter::kBusyCycles) += idle_from_ - busy_from;
  accepted_ = started_;
}

}  // namespace cmacsim::model
