// Follows each step between a pair of markers along its critical path, in a back end's process.
//
//   marker   processor   [stream]   accelerator   delivery   processor   marker
//          |-----------|----------|-------------|----------|-----------|
//                    issued   accepted        ended       seen
//
// The part from issued to seen repeats for each command that the processor waited for. The path is
// found backwards from the end, so commands that ran in the shadow of another add nothing.
//
// The accelerator counts its own phases, and the processor's activities are added up from their own
// spans. No share is the remainder of the latency, so their sum is a check on all of them.
#pragma once

#include <deque>

#include "testbench/harness/event_writer.hpp"
#include "testbench/profiler/profile.hpp"

namespace cmacsim::testbench {

class CriticalPath {
 public:
  // Memory is bounded by skipping markers that have more than this between them.
  static constexpr size_t kMostSpans = 1 << 20;
  static constexpr size_t kMostCommands = 1 << 16;

  explicit CriticalPath(EventWriter& events) : events_(events) {}

  void begin(model::Cycle cycle, uint64_t instructions);
  // False if the step is skipped.
  bool end(model::Cycle cycle, uint64_t instructions);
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
  using Shares = std::array<uint32_t, kShares>;
  using ShareOfActivity = std::array<Share, 4>;

  struct Delivery {
    Cycle issued;  // when the DMA was started; kNever for a command that the processor wrote
    Cycle seen;    // when the firmware knew of the result
    Cycle occupied_until = 0;  // the end of its last work on any command before that
  };
  struct Command {
    model::OperationTrace trace;
    Delivery delivery;
  };
  struct Wait {
    Cycle from;
    Cycle until;
  };
  struct CountedSpan {
    Span span;
    Times before;  // of all earlier spans
  };

  void add_span(platform::Activity activity, Cycle from, Cycle until, uint32_t address);
  void on_status(const platform::BusAccess& access);
  void on_result(const platform::BusAccess& access, bool removes_it);
  void pair_up();
  Times time_before(Cycle cycle) const;
  void add_time(Shares& shares, Cycle from, Cycle until, const ShareOfActivity& towards) const;
  void add_processor_time(Shares& shares, Cycle from, Cycle until) const;
  void add_stream_time(Shares& shares, size_t command, Cycle issued) const;
  Shares critical_path(Cycle ended) const;
  void send_timeline(SpanField kind, uint32_t cycles);

  EventWriter& events_;
  bool open_ = false;
  Cycle began_ = 0;
  uint64_t instructions_before_ = 0;
  std::vector<CountedSpan> spans_;
  Times times_{};
  std::vector<Command> commands_;
  std::vector<Wait> waits_;  // in which the processor polled a busy accelerator
  size_t announced_ = 0;     // commands before the last time that the DMA said it was done

  // Results leave in order, but the two back ends report a command at different points in its life.
  std::deque<model::OperationTrace> undelivered_;
  std::deque<Delivery> unmatched_;
  Cycle stream_started_ = 0;
  Cycle seen_ = model::kNever;  // of the oldest result
  Cycle occupied_until_ = 0;
  Cycle polled_busy_at_ = model::kNever;  // if that was the last access

  size_t timeline_entries_sent_ = 0;
  uint32_t longest_ = 0;
};

}  // namespace cmacsim::testbench
