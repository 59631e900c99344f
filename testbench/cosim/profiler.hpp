// Follows each command between a pair of markers along its critical path, in a back end's process.
//
//   marker   processor   [stream]   accelerator   delivery   processor   marker
//          |-----------|----------|-------------|----------|-----------|
//                    issued   accepted        ended       seen
//
// The accelerator counts its own phases, and the processor's activities are added up from their own
// spans. Nothing is found by subtraction, so their sum is a check on all of them.
#pragma once

#include <deque>

#include "cosim/profile.hpp"
#include "testbench/event_channel.hpp"

namespace cmacsim::testbench {

class Profiler {
 public:
  // Memory is bounded by skipping markers that have more than this between them.
  static constexpr size_t kMostSpans = 1 << 20;
  static constexpr size_t kMostCommands = 1 << 16;

  explicit Profiler(EventWriter& events) : events_(events) {}

  void begin(model::Cycle cycle, uint64_t instructions);
  void end(model::Cycle cycle, uint64_t instructions);
  void abandon();

  void on_activity(platform::Activity activity, model::Cycle from, model::Cycle until,
                   uint32_t address) {
    if (open_ && until > began_) add_span(activity, std::max(from, began_), until, address);
  }
  void on_access(const platform::BusAccess& access);
  void on_operation(const model::OperationTrace& operation);
  void on_streamed_result(model::Cycle cycle);

 private:
  using Cycle = model::Cycle;
  using Times = std::array<uint64_t, 4>;  // by Activity

  struct Delivery {
    Cycle issued;  // when the DMA was started; kNever for a command that the processor wrote
    Cycle seen;    // when the firmware knew of the result
  };
  struct Command {
    model::OperationTrace trace;
    Delivery delivery;
  };
  struct CountedSpan {
    Span span;
    Times before;  // of all earlier spans
  };

  void add_span(platform::Activity activity, Cycle from, Cycle until, uint32_t address);
  void pair_up();
  Times time_before(Cycle cycle) const;
  Times time_between(Cycle from, Cycle until) const;
  std::array<uint32_t, kShares> shares_of(const Command& command, Cycle ended) const;
  void send_timeline(SpanField kind, uint32_t cycles);

  EventWriter& events_;
  bool open_ = false;
  Cycle began_ = 0;
  uint64_t instructions_before_ = 0;
  std::vector<CountedSpan> spans_;
  Times times_{};
  std::vector<Command> commands_;
  size_t announced_ = 0;  // commands before the last time that the DMA said it was done

  // Results leave in order, but the two back ends report a command at different points in its life.
  std::deque<model::OperationTrace> undelivered_;
  std::deque<Delivery> unmatched_;
  Cycle stream_started_ = 0;
  Cycle seen_ = model::kNever;  // of the oldest result

  size_t timeline_entries_sent_ = 0;
  uint32_t longest_ = 0;
};

}  // namespace cmacsim::testbench
