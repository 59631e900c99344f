#include "testbench/profiler/critical_path.hpp"

#include <algorithm>
#include <utility>

#include "firmware/memory_map.hpp"

namespace cmacsim::testbench {

using platform::Activity;

void CriticalPath::begin(Cycle cycle, uint64_t instructions) {
  abandon();
  open_ = true;
  began_ = cycle;
  instructions_before_ = instructions;
  spans_.clear();
  times_ = {};
  commands_.clear();
  waits_.clear();
  announced_ = 0;
}

void CriticalPath::abandon() {
  if (open_) events_.put(EventKind::kShare, model::kNever, 0, kSkipped);
  open_ = false;
}

void CriticalPath::add_span(Activity activity, Cycle from, Cycle until, uint32_t address) {
  if (spans_.size() == kMostSpans || until - began_ > UINT32_MAX) return abandon();
  // How a run is cut into slices differs between back ends, and must not show.
  if (Span* last = spans_.empty() ? nullptr : &spans_.back().span;
      last != nullptr && activity != Activity::kOnBus && last->activity == activity &&
      last->from + last->cycles == from) {
    last->cycles += until - from;
  } else {
    spans_.push_back({{activity, from, static_cast<uint32_t>(until - from), address}, times_});
  }
  times_[static_cast<size_t>(activity)] += until - from;
}

void CriticalPath::on_access(const platform::BusAccess& access) {
  if (access.refused) return;
  const uint32_t offset = access.word_address() - cmac::map::kAccelerator;
  if (offset == cmac::reg::kStatus) return on_status(access);
  polled_busy_at_ = model::kNever;
  if (access.address == cmac::map::kDma + cmac::map::dma::kCount) {
    if (access.write) stream_started_ = access.ended;
    if (access.write || access.data != 0) return;
    for (; announced_ < commands_.size(); ++announced_) {
      Delivery& delivery = commands_[announced_].delivery;
      if (delivery.issued != model::kNever) delivery.seen = access.ended;
    }
  } else if (offset - cmac::reg::result(0) < 4 * cmac::kMaxOutputs) {
    on_result(access, offset == cmac::reg::result(0));
  } else if (offset - cmac::reg::next_result(0) < 4 * cmac::kMaxOutputs) {
    on_result(access, offset == cmac::reg::next_result(0));
  } else if (offset == cmac::reg::kCommand ||
             (offset >= cmac::reg::start(0) && offset < cmac::reg::kDescriptors)) {
    // Any result that STATUS showed on the way here was not what the firmware looked for.
    seen_ = model::kNever;
    occupied_until_ = access.ended;
  }
}

void CriticalPath::on_status(const platform::BusAccess& access) {
  if (open_ && polled_busy_at_ != model::kNever) {
    if (waits_.empty() || waits_.back().until != polled_busy_at_) {
      waits_.push_back({polled_busy_at_, access.began});
    }
    waits_.back().until = access.began;
  }
  const uint32_t status = access.word_data();
  polled_busy_at_ = cmac::field::kStatusBusy.get(status) ? access.began : model::kNever;
  if (cmac::field::kStatusResultReady.get(status)) seen_ = std::min(seen_, access.ended);
}

void CriticalPath::on_result(const platform::BusAccess& access, bool removes_it) {
  seen_ = std::min(seen_, access.began);
  if (!removes_it) return;
  unmatched_.push_back({model::kNever, std::exchange(seen_, model::kNever),
                        std::exchange(occupied_until_, access.ended)});
  pair_up();
}

void CriticalPath::on_operation(const model::OperationTrace& operation) {
  undelivered_.push_back(operation);
  pair_up();
}

void CriticalPath::on_streamed_result(Cycle cycle) {
  unmatched_.push_back({stream_started_, cycle + 1});
  pair_up();
}

void CriticalPath::pair_up() {
  for (; !undelivered_.empty() && !unmatched_.empty();
       undelivered_.pop_front(), unmatched_.pop_front()) {
    if (!open_) continue;
    if (undelivered_.front().accepted < began_) {
      // A read that waited for an earlier step's result is as good as polling for it.
      const Wait wait{unmatched_.front().seen, undelivered_.front().ended};
      if (wait.from < wait.until) waits_.push_back(wait);
      continue;
    }
    commands_.push_back({undelivered_.front(), unmatched_.front()});
    if (commands_.size() > kMostCommands) abandon();
  }
}

CriticalPath::Times CriticalPath::time_before(Cycle cycle) const {
  const auto next =
      std::partition_point(spans_.begin(), spans_.end(),
                           [&](const CountedSpan& each) { return each.span.from < cycle; });
  if (next == spans_.begin()) return {};
  auto [span, times] = *std::prev(next);
  times[static_cast<size_t>(span.activity)] += std::min<Cycle>(span.cycles, cycle - span.from);
  return times;
}

void CriticalPath::add_time(Shares& shares, Cycle from, Cycle until,
                            const ShareOfActivity& towards) const {
  const Times before = time_before(from);
  const Times after = time_before(until);
  for (size_t activity = 0; activity < towards.size(); ++activity) {
    shares[index_of(towards[activity])] += after[activity] - before[activity];
  }
}

// It may poll for room in the queue, for an idle accelerator, or for an earlier step's result.
void CriticalPath::add_processor_time(Shares& shares, Cycle from, Cycle until) const {
  constexpr std::array kAtWork = {Share::kDriver, Share::kBus, Share::kAsleep, Share::kInterrupts};
  constexpr std::array kPolling = {Share::kAcceleratorBusy, Share::kAcceleratorBusy,
                                   Share::kAcceleratorBusy, Share::kInterrupts};
  auto wait = std::partition_point(waits_.begin(), waits_.end(),
                                   [&](const Wait& each) { return each.until <= from; });
  for (; wait != waits_.end() && wait->from < until; ++wait) {
    const Cycle waited_from = std::max(from, wait->from);
    add_time(shares, from, waited_from, kAtWork);
    from = std::min(until, wait->until);
    add_time(shares, waited_from, from, kPolling);
  }
  add_time(shares, from, until, kAtWork);
}

// While an earlier sample of the batch stalls at the head of the queue, that is what holds this one
// back, and not the DMA.
void CriticalPath::add_stream_time(Shares& shares, size_t command, Cycle issued) const {
  using model::Phase;
  const Cycle accepted = commands_[command].trace.accepted;
  Cycle unstalled = accepted - issued;
  while (command-- != 0 && commands_[command].trace.accepted >= issued) {
    const model::OperationTrace& earlier = commands_[command].trace;
    Cycle from = earlier.accepted + earlier.phases.cycles[index_of(Phase::kCommandQueue)];
    for (const Phase stall : {Phase::kStallRead, Phase::kStallUpdate, Phase::kStallResult}) {
      const Cycle cycles = std::min<Cycle>(earlier.phases.cycles[index_of(stall)],
                                           accepted - std::min(from, accepted));
      shares[index_of(stall)] += cycles;
      unstalled -= cycles;
      from += cycles;
    }
  }
  shares[index_of(Share::kStream)] += unstalled;
}

CriticalPath::Shares CriticalPath::critical_path(Cycle ended) const {
  constexpr std::array kWaiting = {Share::kDelivery, Share::kDelivery, Share::kDelivery,
                                   Share::kInterrupts};
  Shares shares{};
  Cycle reached = ended;
  for (size_t command = commands_.size(); command-- != 0;) {
    const auto& [trace, delivery] = commands_[command];
    const Cycle seen = std::max(delivery.seen, trace.ended);
    // A result that came while the processor still worked on other commands kept nobody waiting.
    if (seen > reached || trace.ended < delivery.occupied_until) continue;
    add_processor_time(shares, seen, reached);
    add_time(shares, trace.ended, seen, kWaiting);
    for (size_t phase = 0; phase < model::kPhases; ++phase) {
      shares[phase] += trace.phases.cycles[phase];
    }
    reached = std::clamp(delivery.issued, began_, trace.accepted);
    add_stream_time(shares, command, reached);
  }
  add_processor_time(shares, began_, reached);
  return shares;
}

void CriticalPath::send_timeline(SpanField kind, uint32_t cycles) {
  events_.put(EventKind::kSpan, began_, cycles, kind);
  for (size_t index = 0; index < std::min(spans_.size(), Timeline::kMostSpans); ++index) {
    const Span& span = spans_[index].span;
    events_.put(EventKind::kSpan, span.from, span.address, kSpanAddress);
    events_.put(EventKind::kSpan, span.from, span.cycles, kSpanCycles,
                static_cast<uint8_t>(span.activity));
  }
}

bool CriticalPath::end(Cycle cycle, uint64_t instructions) {
  // Spans and phases, which is about 600 polled recalls.
  constexpr size_t kMostTimelineEntries = 16'384;
  if (commands_.empty()) abandon();
  if (!open_) return false;
  open_ = false;
  const uint32_t cycles = cycle - began_;
  if (timeline_entries_sent_ < kMostTimelineEntries) {
    send_timeline(kFirstTimeline, cycles);
    timeline_entries_sent_ += spans_.size() + model::kPhases * commands_.size();
  }
  if (cycles > longest_) {
    send_timeline(kWorstTimeline, cycles);
    longest_ = cycles;
  }
  const auto put = [&](size_t tag, uint32_t value) {
    events_.put(EventKind::kShare, cycle, value, tag);
  };
  const auto put_each = [&](size_t first_tag, const auto& values) {
    for (size_t index = 0; index < values.size(); ++index) {
      if (values[index] != 0) put(first_tag + index, values[index]);
    }
  };
  for (const Command& command : commands_) {
    put_each(kFirstPhase, command.trace.phases.cycles);
    put(kAcceptedAfter, command.trace.accepted - began_);
    put(kCommand, command.trace.command);
  }
  put_each(0, critical_path(cycle));
  put(kInstructions, instructions - instructions_before_);
  put(kEndToEnd, cycles);
  return true;
}

}  // namespace cmacsim::testbench
