#include "testbench/profiler/profile.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cmacsim::testbench {

uint64_t Profile::total(size_t share) const { return total_of(shares[share]); }

uint64_t total_of(const Profile::Counts& counts) {
  uint64_t sum = 0;
  for (const auto& [cycles, count] : counts) sum += cycles * count;
  return sum;
}

void ProfileCollector::take_share(const Event& event) {
  switch (event.tag) {
    case kAcceptedAfter:
      command_.accepted = event.value;
      return;
    case kCommand:
      command_.index = profile_.commands++;
      command_.command = event.value;
      return add(std::exchange(command_, {}));
    case kInstructions:
      recall_.instructions = event.value;
      return;
    case kEndToEnd:
      recall_.index = profile_.recalls++;
      recall_.end_to_end = event.value;
      recall_.began = event.cycle - event.value;
      for (CommandProfile& command : recall_.commands) command.accepted += recall_.began;
      add(recall_);
      recall_.shares = {};
      return recall_.commands.clear();
    case kSkipped:
      ++profile_.skipped;
      return;
    default:
      (event.tag < kShares ? recall_.shares.at(event.tag)
                           : command_.phases.at(event.tag - kFirstPhase)) = event.value;
  }
}

void ProfileCollector::take_span(const Event& event) {
  switch (event.tag) {
    case kFirstTimeline:
    case kWorstTimeline:
      timeline_ = event.tag == kFirstTimeline ? &profile_.first_timelines.emplace_back()
                                              : &profile_.worst_timeline;
      *timeline_ = {event.cycle, event.value};
      return;
    case kSpanAddress:
      span_address_ = event.value;
      return;
    default:
      timeline_->spans.push_back(
          {static_cast<platform::Activity>(event.flags), event.cycle, event.value, span_address_});
  }
}

void ProfileCollector::add(const CommandProfile& command) {
  ++profile_.in_accelerator[std::accumulate(command.phases.begin(), command.phases.end(), 0U)];
  for (size_t phase = 0; phase < model::kPhases; ++phase) {
    profile_.phases_of_commands[phase] += command.phases[phase];
  }
  recall_.commands.push_back(command);
}

void ProfileCollector::add(const RecallProfile& recall) {
  profile_.unbalanced +=
      std::accumulate(recall.shares.begin(), recall.shares.end(), uint64_t{0}) != recall.end_to_end;
  ++profile_.end_to_end[recall.end_to_end];
  profile_.end_to_end_of_commands[recall.end_to_end] += recall.commands.size();
  ++profile_.instructions[recall.instructions];
  std::array<uint64_t, kGroupNames.size()> groups{};
  for (size_t share = 0; share < kShares; ++share) {
    ++profile_.shares[share][recall.shares[share]];
    groups[static_cast<size_t>(kGroupOfShare[share])] += recall.shares[share];
  }
  for (size_t group = 0; group < groups.size(); ++group) ++profile_.groups[group][groups[group]];

  std::vector<RecallProfile>& worst = profile_.worst;
  if (worst.size() < Profile::kWorst || recall.end_to_end > worst.back().end_to_end) {
    const auto place = std::find_if(worst.begin(), worst.end(), [&](const RecallProfile& other) {
      return other.end_to_end < recall.end_to_end;
    });
    worst.insert(place, recall);
    worst.resize(std::min(worst.size(), Profile::kWorst));
  }

  std::vector<Timeline>& first = profile_.first_timelines;
  for (Timeline* timeline : {first.empty() ? nullptr : &first.back(), &profile_.worst_timeline}) {
    if (timeline == nullptr || timeline->began != recall.began) continue;
    const size_t kept = std::min(recall.commands.size(), Timeline::kMostCommands);
    timeline->commands.assign(recall.commands.begin(), recall.commands.begin() + kept);
  }
  if (on_recall_) on_recall_(recall);
}

}  // namespace cmacsim::testbench
