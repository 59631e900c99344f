// Commands from the command queue to the result queue. Nothing here steps through cycles: a command
// is computed whole when it starts, and its times follow from those of earlier commands.
#pragma once

#include <array>
#include <cstring>

#include "tlm/descriptor_registers.hpp"
#include "tlm/scheduler.hpp"
#include "tlm/weight_sram.hpp"

namespace cmacsim::model {

class Pipeline {
 public:
  static constexpr uint32_t kSampleWords = cmac::kMaxInputs / 2 + cmac::kMaxOutputs;
  static constexpr uint32_t kCounters = 8;

  struct Command {
    OperationTrace trace;
    Cycle taken;
    bool streamed;
    bool last;
    uint16_t codes[cmac::kMaxInputs];
    int32_t operands[cmac::kMaxOutputs];
  };

  Pipeline(const cmac::Build& build, DescriptorRegisters& descriptors, WeightSram& weight_sram);

  // Command queue
  bool full() const { return accepted_ - started_ == build_.command_depth; }
  // From when there is room for one more; kNever until the start that makes it is known.
  Cycle room_from() const {
    return full() ? kNever : at(accepted_ - build_.command_depth).trace.started + 1;
  }
  // The caller fills in the command's route.
  Command& accept(uint32_t word, const uint32_t* inputs, const uint32_t* operands, Cycle cycle) {
    Command& command = at(accepted_++);
    command.trace.command = word;
    command.trace.accepted = cycle;
    copy_words(inputs, build_.input_words(), command.codes);
    copy_words(operands, build_.outputs, command.operands);
    return command;
  }
  void drop_queued(Cycle cycle);

  // Starts the commands that can start before `limit`. Returns when the next one can, or kNever.
  Cycle start_before(Cycle limit);
  uint64_t started() const { return started_; }
  void hold_until(Cycle cycle) { held_until_ = cycle; }
  bool is_held(Cycle cycle) const { return cycle < held_until_; }
  bool busy(Cycle cycle) const {
    return accepted_ != started_ || cycle < std::max(idle_from_, held_until_);
  }

  // Result queue
  const Command* oldest_result() const { return taken_ != started_ ? &at(taken_) : nullptr; }
  Cycle oldest_result_from() const {
    return std::max(at(taken_).trace.ended, at(taken_ - 1).taken + 1);
  }
  bool has_commands() const { return taken_ != accepted_; }
  void take_result(Cycle cycle) { at(taken_++).taken = cycle; }
  // Calls visit on each result that is still in the queue or on its way there.
  template <class Visit>
  void for_each_result(Visit visit) const {
    for (uint64_t index = taken_; index != started_; ++index) visit(at(index).trace);
  }

  uint32_t counter(uint32_t index) const { return counters_[index]; }
  void clear_counters() { counters_ = {}; }
  void reset();
  void count_phases() { counts_phases_ = true; }

 private:
  // Both queues at their deepest, and one command more.
  static constexpr uint64_t kRing = 256;

  // One at a time: a wider load would have to wait for the stores that have just been made.
  static void copy_words(const volatile uint32_t* words, uint32_t count, void* to) {
    for (size_t at = 0; at < count; ++at) {
      const uint32_t word = words[at];
      std::memcpy(static_cast<char*>(to) + at * sizeof word, &word, sizeof word);
    }
  }
  Command& at(uint64_t index) { return ring_[index % kRing]; }
  const Command& at(uint64_t index) const { return ring_[index % kRing]; }
  uint32_t& count(cmac::Counter counter) { return counters_[static_cast<uint32_t>(counter)]; }
  Cycle head_from() const;
  Cycle slot_from() const;
  struct Waiting {
    Cycle at_head;
    Cycle has_slot;
  };
  Waiting count_waiting(Cycle until);
  PhaseCycles phases(Cycle accepted, Waiting waiting, Cycle started, uint32_t beats,
                     const Scheduler::Times& times) const;
  void start(Cycle cycle);

  cmac::Build build_;
  DescriptorRegisters& descriptors_;
  WeightSram& weight_sram_;
  Scheduler scheduler_;
  std::array<Command, kRing> ring_{};
  // Commands so far that have been accepted, started, and had their result taken.
  uint64_t accepted_ = 0;
  uint64_t started_ = 0;
  uint64_t taken_ = 0;
  Cycle held_until_ = 0;
  Cycle idle_from_ = 0;
  bool learned_last_ = false;  // and the next command waits for its write-back
  bool counts_phases_ = false;
  std::array<uint32_t, kCounters> counters_{};
};

}  // namespace cmacsim::model
