#include "testbench/harness/scoreboard.hpp"

#include <fmt/format.h>

namespace cmacsim::testbench {
namespace {

int number(Side side) { return static_cast<int>(side); }

bool same_content(const Event& a, const Event& b) {
  return a.value == b.value && a.tag == b.tag && a.flags == b.flags;
}

bool is_from_processor(EventKind kind) {
  return kind >= EventKind::kAccess && kind < EventKind::kData;
}

}  // namespace

std::string describe_access(const cmac::Build& build, const Event& event) {
  return fmt::format("a {}{} of {} ({:#06x}) with {:#x} in cycle {}",
                     event.flags & Event::kRefused ? "refused " : "",
                     event.flags & Event::kWrite ? "write" : "read",
                     cmac::kRegisterNames[static_cast<int>(cmac::decode(build, event.tag).name)],
                     event.tag, event.value, event.cycle);
}

Scoreboard::Scoreboard(const cmac::Build& build, bool values_only)
    : build_(build), values_only_(values_only) {
  for (int kind = 0; kind < kComparedKinds; ++kind) {
    const auto is = [&](EventKind other) { return static_cast<EventKind>(kind) == other; };
    sequences_[kind].ignored = values_only && !is(EventKind::kResult) && !is(EventKind::kData) &&
                               !is(EventKind::kStreamResult);
  }
}

void Scoreboard::add(Side side, const Event& event) {
  if (static_cast<int>(event.kind) >= kComparedKinds) return;
  Sequence& sequence = sequences_[static_cast<int>(event.kind)];
  if (sequence.ignored) return;
  const bool is_model = side == Side::kModel;
  if (!sequence.waiting.empty() && sequence.owner != side) {
    const Event other = sequence.waiting.front();
    sequence.waiting.pop_front();
    --waiting_[1 - number(side)];
    compare(sequence, is_model ? &event : &other, is_model ? &other : &event);
  } else if (closed_[1 - number(side)]) {
    compare(sequence, is_model ? &event : nullptr, is_model ? nullptr : &event);
  } else {
    sequence.owner = side;
    sequence.waiting.push_back(event);
    ++waiting_[number(side)];
  }
}

void Scoreboard::close(Side side) {
  closed_[number(side)] = true;
  for (Sequence& sequence : sequences_) {
    if (sequence.owner == side) continue;
    waiting_[number(sequence.owner)] -= sequence.waiting.size();
    for (const Event& event : std::exchange(sequence.waiting, {})) add(sequence.owner, event);
  }
}

void Scoreboard::compare(Sequence& sequence, const Event* model, const Event* rtl) {
  const bool both = model != nullptr && rtl != nullptr;
  if (!both || !same_content(*model, *rtl) || (model->cycle != rtl->cycle && !values_only_)) {
    note_mismatch(sequence, model, rtl);
  }
  if (both && model->kind == EventKind::kResult && model->tag == 0) sample_cycles(*model, *rtl);
  ++sequence.index;
}

void Scoreboard::note_mismatch(Sequence& sequence, const Event* model, const Event* rtl) {
  const Event& event = model != nullptr ? *model : *rtl;
  const bool both = model != nullptr && rtl != nullptr;
  const bool cycles_differ = both && model->cycle != rtl->cycle && !values_only_;
  if (event.kind == EventKind::kData && !std::exchange(data_differs_, true)) {
    comparison_.plant_differs_first =
        both && model->tag == rtl->tag && static_cast<Channel>(event.tag) == Channel::kPlant;
  }
  if (event.kind == EventKind::kInterrupt || is_from_processor(event.kind)) {
    const cmac::Register name = cmac::decode(build_, event.tag).name;
    const bool reads_timing = event.kind == EventKind::kAccess &&
                              (name == cmac::Register::kStatus || name == cmac::Register::kCounter);
    const bool is_timing = !both || cycles_differ || model->tag != rtl->tag || reads_timing ||
                           event.kind == EventKind::kShare;
    ++(is_timing ? comparison_.cycle_mismatches : comparison_.value_mismatches);
    // Software that polls takes another path from here, so later events no longer pair up.
    if (is_timing) {
      sequence.ignored = true;
      waiting_[number(sequence.owner)] -= std::exchange(sequence.waiting, {}).size();
    }
  } else {
    comparison_.value_mismatches += !both || !same_content(*model, *rtl);
    comparison_.cycle_mismatches += cycles_differ;
  }

  const uint64_t cycle = both ? std::min(model->cycle, rtl->cycle) : event.cycle;
  const std::pair at(event.kind == EventKind::kData ? UINT64_MAX : cycle, event.kind);
  const auto text = [&] {
    return fmt::format("{}: the model has {}; the RTL has {}", subject(event, sequence.index),
                       describe(model), describe(rtl));
  };
  if ((event.kind == EventKind::kAccess || event.kind == EventKind::kDeviceAccess) &&
      (comparison_.first_access_mismatch.empty() ||
       cycle < comparison_.first_access_mismatch_cycle)) {
    comparison_.first_access_mismatch = text();
    comparison_.first_access_mismatch_cycle = cycle;
  }
  if (first_mismatch_at_ && *first_mismatch_at_ <= at) return;
  first_mismatch_at_ = at;
  comparison_.first_mismatch_cycle = at.first;
  comparison_.first_mismatch = text();
}

std::string Scoreboard::subject(const Event& event, uint64_t index) const {
  constexpr const char* kChannels[] = {"online output", "output", "final weight",
                                       "word of the plant's motion",
                                       "word of the plant's actuation"};
  switch (event.kind) {
    case EventKind::kResult:
      return fmt::format("result {} of operation {}", event.tag, index / build_.outputs);
    case EventKind::kAccepted:
      return fmt::format("acceptance of operation {}", index);
    case EventKind::kStarted:
      return fmt::format("start of operation {}", index);
    case EventKind::kInterrupt:
      return fmt::format("interrupt edge {}", index);
    case EventKind::kSampleBeat:
      return fmt::format("sample stream beat {}", index);
    case EventKind::kStreamResult:
      return fmt::format("word {} of result stream beat {}", event.tag, index / build_.outputs);
    case EventKind::kAccess:
      return fmt::format("bus access {}", index);
    case EventKind::kDeviceAccess:
      return fmt::format("{} of access {} to the other devices", event.tag ? "data" : "address",
                         index / 2);
    case EventKind::kUart:
      return fmt::format("UART character {}", index);
    case EventKind::kExit:
      return event.tag == 0 ? "exit status" : "count of instructions, or peak of the stack";
    case EventKind::kShare:
      return fmt::format("field {} of a recall's profile", event.tag);
    default:
      return fmt::format("{} {}", kChannels[event.tag], event.cycle);
  }
}

std::string Scoreboard::describe(const Event* event) const {
  if (event == nullptr) return "none";
  const auto value = static_cast<int32_t>(event->value);
  switch (event->kind) {
    case EventKind::kData:
      return std::to_string(value);
    case EventKind::kStarted:
    case EventKind::kSampleBeat:
      return fmt::format("it in cycle {}", event->cycle);
    case EventKind::kDeviceAccess:
      return fmt::format("{:#x} in cycle {}", event->value, event->cycle);
    case EventKind::kAccess:
      return describe_access(build_, *event);
    default:
      return fmt::format("{}{} in cycle {}", value, event->flags != 0 ? " with TLAST" : "",
                         event->cycle);
  }
}

void Scoreboard::sample_cycles(const Event& model, const Event& rtl) {
  constexpr size_t kMostSamples = 2048;
  const uint64_t operation = comparison_.operations++;
  if (operation % sample_spacing_ != 0) return;
  std::vector<CyclePair>& samples = comparison_.end_cycles;
  if (samples.size() == kMostSamples) {
    for (size_t kept = 0; kept < kMostSamples / 2; ++kept) samples[kept] = samples[2 * kept];
    samples.resize(kMostSamples / 2);
    sample_spacing_ *= 2;
  }
  samples.push_back({operation, model.cycle, rtl.cycle});
}

}  // namespace cmacsim::testbench
