#include "cosim/profiler.hpp"

#include <algorithm>

#include "firmware/memory_map.hpp"

namespace cmacsim::testbench {

using platform::Activity;

void Profiler::begin(Cycle cycle, uint64_t instructions) {
  abandon();
  open_ = true;
  began_ = cycle;
  instructions_before_ = instructions;
  spans_.clear();
  times_ = {};
  commands_.clear();
  announced_ = 0;
}

void Profiler::abandon() {
  if (open_) events_.put(EventKind::kShare, model::kNever, 0, kSkipped);
  open_ = false;
}

void Profiler::add_span(Activity activity, Cycle from, Cycle until, uint32_t address) {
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

void Profiler::on_access(const platform::BusAccess& access) {
  if (access.refused) return;
  const uint32_t offset = access.address - cmac::map::kAccelerator;
  if (access.address == cmac::map::kDma + cmac::map::dma::kCount) {
    if (access.write) stream_started_ = access.ended;
    if (access.write || access.data != 0) return;
    for (; announced_ < commands_.size(); ++announced_) {
      Delivery& delivery = commands_[announced_].delivery;
      if (delivery.issued != model::kNever) delivery.seen = access.ended;
    }
  } else if (offset == cmac::reg::kStatus) {
    if (cmac::field::kStatusResultReady.get(access.data)) seen_ = std::min(seen_, access.ended);
  } else if (offset - cmac::reg::result(0) < 4 * cmac::kMaxOutputs) {
    seen_ = std::min(seen_, access.began);
    if (offset != cmac::reg::result(0)) return;
    unmatched_.push_back({model::kNever, seen_});
    seen_ = model::kNever;
    pair_up();
  }
}

void Profiler::on_operation(const model::OperationTrace& operation) {
  undelivered_.push_back(operation);
  pair_up();
}

void Profiler::on_streamed_result(Cycle cycle) {
  unmatched_.push_back({stream_started_, cycle + 1});
  pair_up();
}

void Profiler::pair_up() {
  for (; !undelivered_.empty() && !unmatched_.empty();
       undelivered_.pop_front(), unmatched_.pop_front()) {
    if (!open_ || undelivered_.front().accepted < began_) continue;
    commands_.push_back({undelivered_.front(), unmatched_.front()});
    if (commands_.size() > kMostCommands) abandon();
  }
}

Profiler::Times Profiler::time_before(Cycle cycle) const {
  const auto next =
      std::partition_point(spans_.begin(), spans_.end(),
                           [&](const CountedSpan& each) { return each.span.from < cycle; });
  if (next == spans_.begin()) return {};
  auto [span, times] = *std::prev(next);
  times[static_cast<size_t>(span.activity)] += std::min<Cycle>(span.cycles, cycle - span.from);
  return times;
}

Profiler::Times Profiler::time_between(Cycle from, Cycle until) const {
  const Times before = time_before(from);
  Times times = time_before(until);
  for (size_t activity = 0; activity < times.size(); ++activity)
    times[activity] -= before[activity];
  return times;
}

std::array<uint32_t, kShares> Profiler::shares_of(const Command& command, Cycle ended) const {
  const model::OperationTrace& trace = command.trace;
  const Cycle issued = std::clamp(command.delivery.issued, began_, trace.accepted);
  const Cycle seen = std::max(command.delivery.seen, trace.ended);
  std::array<uint32_t, kShares> shares{};
  std::copy(trace.phases.cycles.begin(), trace.phases.cycles.end(), shares.begin());
  shares[index_of(Share::kStream)] = trace.accepted - issued;

  // Each gives the share that each Activity counts towards.
  constexpr std::array kAtWork = {Share::kDriver, Share::kBus, Share::kAsleep, Share::kInterrupts};
  constexpr std::array kWaiting = {Share::kDelivery, Share::kDelivery, Share::kDelivery,
                                   Share::kInterrupts};
  const auto add = [&](const Times& times, const std::array<Share, 4>& towards) {
    for (size_t activity = 0; activity < times.size(); ++activity) {
      shares[index_of(towards[activity])] += times[activity];
    }
  };
  add(time_between(began_, issued), kAtWork);
  add(time_between(trace.ended, seen), kWaiting);
  add(time_between(seen, ended), kAtWork);
  return shares;
}

void Profiler::send_timeline(SpanField kind, uint32_t cycles) {
  events_.put(EventKind::kSpan, began_, cycles, kind);
  for (size_t index = 0; index < std::min(spans_.size(), Timeline::kMostSpans); ++index) {
    const Span& span = spans_[index].span;
    events_.put(EventKind::kSpan, span.from, span.address, kSpanAddress);
    events_.put(EventKind::kSpan, span.from, span.cycles, kSpanCycles,
                static_cast<uint8_t>(span.activity));
  }
}

void Profiler::end(Cycle cycle, uint64_t instructions) {
  // Spans and phases, which is about 600 polled recalls.
  constexpr size_t kMostTimelineEntries = 16'384;
  if (!open_) return;
  if (commands_.empty()) return abandon();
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
  for (const Command& command : commands_) {
    const std::array<uint32_t, kShares> shares = shares_of(command, cycle);
    for (size_t share = 0; share < kShares; ++share) {
      if (shares[share] != 0) events_.put(EventKind::kShare, cycle, shares[share], share);
    }
    events_.put(EventKind::kShare, cycle, command.trace.accepted - began_, kAcceptedAfter);
    events_.put(EventKind::kShare, cycle, command.trace.command, kCommand);
    events_.put(EventKind::kShare, cycle, instructions - instructions_before_, kInstructions);
    events_.put(EventKind::kShare, cycle, cycles, kEndToEnd);
  }
}

}  // namespace cmacsim::testbench
