#include "cosim/profile.hpp"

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
      recall_.accepted = event.value;
      return;
    case kCommand:
      recall_.command = event.value;
      return;
    case kInstructions:
      recall_.instructions = event.value;
      return;
    case kEndToEnd:
      recall_.index = profile_.recalls++;
      recall_.end_to_end = event.value;
      recall_.began = event.cycle - event.value;
      recall_.accepted += recall_.began;
      return add(std::exchange(recall_, {}));
    case kSkipped:
      ++profile_.skipped;
      return;
    default:
      recall_.shares.at(event.tag) = event.value;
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

void ProfileCollector::add(const RecallProfile& recall) {
  profile_.unbalanced +=
      std::accumulate(recall.shares.begin(), recall.shares.end(), uint64_t{0}) != recall.end_to_end;
  ++profile_.end_to_end[recall.end_to_end];
  ++profile_.in_accelerator[std::accumulate(recall.shares.begin(),
                                            recall.shares.begin() + model::kPhases, 0U)];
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
      return other.end_to_end < recall.end_to_end || other.began == recall.began;
    });
    if (place == worst.end() || place->began != recall.began) worst.insert(place, recall);
    worst.resize(std::min(worst.size(), Profile::kWorst));
  }

  std::vector<Timeline>& first = profile_.first_timelines;
  for (Timeline* timeline : {first.empty() ? nullptr : &first.back(), &profile_.worst_timeline}) {
    if (timeline != nullptr && timeline->began == recall.began &&
        timeline->recalls.size() < Timeline::kMostRecalls) {
      timeline->recalls.push_back(recall);
    }
  }
  if (on_recall_) on_recall_(recall);
}

}  // namespace cmacsim::testbench
