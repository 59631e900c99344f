#include "tlm/pipeline.hpp"

#include <numeric>
#include <utility>

namespace cmacsim::model {

Pipeline::Pipeline(const cmac::Build& build, DescriptorRegisters& descriptors,
                   WeightSram& weight_sram)
    : build_(build), descriptors_(descriptors), weight_sram_(weight_sram), scheduler_(build) {}

inline Cycle Pipeline::head_from() const {
  return std::max({at(started_).trace.accepted + core::kQueueDelay,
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

PhaseCycles Pipeline::phases(Cycle accepted, Waiting waiting, Cycle started, bool after_learning,
                             const Scheduler::Work& work) const {
  PhaseCycles phases{};
  phases[Phase::kCommandQueue] = waiting.at_head - accepted;
  phases[Phase::kStallResult] = waiting.has_slot - waiting.at_head;
  phases[after_learning ? Phase::kStallUpdate : Phase::kStallRead] = started - waiting.has_slot;
  phases[Phase::kAddressing] = core::Quantiser::depth(build_) + core::AddressGenerator::kDepth;
  phases[Phase::kHash] = core::HashUnit::kDepth;
  phases[Phase::kHeld] = scheduler_.stalls_ahead();
  phases[Phase::kSram] = work.beats - 1 + WeightSram::depth(build_);
  if (build_.shared) {
    phases[Phase::kConflict] = std::accumulate(work.conflicts, work.conflicts + work.beats, 0U);
  }
  phases[Phase::kSumming] = core::Network::summing_depth(build_.lanes, build_.basis);
  phases[Phase::kResultQueue] = core::kQueueDelay;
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
  const bool after_learning = std::exchange(learned_last_, kind != cmac::Kind::kRecall);
  const uint32_t beats = ((network.overlays() - 1) >> __builtin_ctz(build_.lanes)) + 1;
  const Scheduler::Work work{number, learned_last_, beats, conflicts};
  if (counts_phases_) trace.phases = phases(trace.accepted, waiting, cycle, after_learning, work);
  const Scheduler::Times times = scheduler_.start(cycle, work);
  trace.started = cycle;
  trace.ended = times.ended;

  count(cmac::Counter::kOperations) += 1;
  count(cmac::Counter::kBusyCycles) +=
      times.finished + 1 - std::max(trace.accepted + 1, idle_from_);
  count(cmac::Counter::kStallConflict) += times.conflict_cycles;
  count(cmac::Counter::kSaturations) += network.tally().saturated_weights;
  count(cmac::Counter::kClampedInputs) += network.tally().clamped_inputs;
  idle_from_ = times.finished + 1;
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

void Pipeline::drop_queued(Cycle cycle) {
  if (started_ == accepted_) return;
  count_waiting(cycle + 1);
  const Cycle busy_from = std::max(at(started_).trace.accepted + 1, idle_from_);
  idle_from_ = std::max(idle_from_, cycle + 1);
  count(cmac::Counter::kBusyCycles) += idle_from_ - busy_from;
  accepted_ = started_;
}

}  // namespace cmacsim::model
