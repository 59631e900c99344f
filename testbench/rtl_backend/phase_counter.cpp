#include "testbench/rtl_backend/phase_counter.hpp"

#include <algorithm>
#include <utility>

namespace cmacsim::testbench {
namespace {

using model::Phase;

enum StallPin : uint8_t { kForRead = 1, kForUpdate = 2, kForResultSlot = 4 };
enum ProgressPin : uint8_t {
  kFrontHeld = 1,
  kReadConflict = 2,
  kFirstCells = 4,
  kFirstRead = 8,
  kLastRead = 16,
  kLastWeights = 32,
};

Phase phase_at_head(uint8_t stalls) {
  if (stalls & kForResultSlot) return Phase::kStallResult;
  if (stalls & kForUpdate) return Phase::kStallUpdate;
  return stalls & kForRead ? Phase::kStallRead : Phase::kCommandQueue;
}

}  // namespace

model::PhaseCycles PhaseCounter::take_oldest() {
  const model::PhaseCycles phases = commands_.front().phases;
  commands_.pop_front();
  return phases;
}

// Commands keep their order, so each pin is about the oldest one that has yet to pass it.
void PhaseCounter::follow_moves(const OutputPins& pins) {
  const auto oldest = [&](auto matches) {
    return std::find_if(commands_.begin(), commands_.end(), matches);
  };
  const auto oldest_at = [&](Phase place) {
    return oldest([&](const Command& command) { return command.place == place; });
  };
  const auto move = [&](bool moves, Phase from, Phase to) {
    if (const auto command = moves ? oldest_at(from) : commands_.end();
        command != commands_.end()) {
      command->place = to;
      command->in_front |= to == Phase::kAddressing;
    }
  };
  if (pins.trace_accept) commands_.emplace_back();
  move(pins.trace_start, Phase::kCommandQueue, Phase::kAddressing);
  if (pins.trace_drop) commands_.erase(oldest_at(Phase::kCommandQueue), commands_.end());
  move(pins.trace_progress & kFirstCells, Phase::kAddressing, Phase::kHash);
  move(pins.trace_progress & kFirstRead, Phase::kHash, Phase::kSram);
  move(pins.trace_progress & kLastWeights, Phase::kSram, Phase::kSumming);
  move(pins.trace_summed, Phase::kSumming, Phase::kResultQueue);
  if (pins.trace_progress & kLastRead) {
    const auto reader = oldest([](const Command& command) { return command.in_front; });
    if (reader != commands_.end()) reader->in_front = false;
  }
}

void PhaseCounter::count_cycle(const OutputPins& pins) {
  // These pins too are about one command each.
  uint8_t stalls = pins.trace_stalls;
  bool conflict = pins.trace_progress & kReadConflict;
  for (Command& command : commands_) {
    Phase phase = command.place;
    if (phase == Phase::kCommandQueue) {
      phase = phase_at_head(std::exchange(stalls, 0));
    } else if (command.in_front && pins.trace_progress & kFrontHeld) {
      phase = std::exchange(conflict, false) ? Phase::kConflict : Phase::kHeld;
    }
    ++command.phases[phase];
  }
}

}  // namespace cmacsim::testbench
