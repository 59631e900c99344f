// Where the cycles of marked steps went. A step is all between a pair of markers: most often a
// recall.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "platform/cpu_trace.hpp"
#include "testbench/harness/event.hpp"

namespace cmacsim::testbench {

// The accelerator's shares are its phases, and come first.
enum class Share : uint8_t {
  kDriver = model::kPhases,
  kBus,
  kAsleep,
  kInterrupts,
  kStream,
  kDelivery,
  kAcceleratorBusy,
};
constexpr size_t kShares = static_cast<size_t>(Share::kAcceleratorBusy) + 1;
constexpr size_t index_of(Share share) { return static_cast<size_t>(share); }
constexpr size_t index_of(model::Phase phase) { return static_cast<size_t>(phase); }

constexpr std::array<const char*, kShares> kShareNames = {"command_queue",
                                                          "stall_read",
                                                          "stall_update",
                                                          "stall_result",
                                                          "address_generation",
                                                          "hash",
                                                          "sram_held",
                                                          "sram",
                                                          "sram_conflict",
                                                          "summing",
                                                          "result_queue",
                                                          "driver",
                                                          "bus",
                                                          "asleep",
                                                          "interrupts",
                                                          "stream",
                                                          "delivery",
                                                          "accelerator_busy"};

enum class Group : uint8_t {
  kDriver,
  kBus,
  kQueueing,
  kAddressing,
  kHash,
  kSram,
  kSumming,
  kDelivery,
  kInterrupts
};
constexpr std::array kGroupNames = {"driver", "bus",     "queueing", "address_generation", "hash",
                                    "sram",   "summing", "delivery", "interrupts"};
constexpr std::array<Group, kShares> kGroupOfShare = {
    Group::kQueueing, Group::kQueueing, Group::kQueueing, Group::kQueueing, Group::kAddressing,
    Group::kHash,     Group::kSram,     Group::kSram,     Group::kSram,     Group::kSumming,
    Group::kQueueing, Group::kDriver,   Group::kBus,      Group::kQueueing, Group::kInterrupts,
    Group::kQueueing, Group::kDelivery, Group::kQueueing};

// One command's time in the accelerator, on its step's critical path or not.
struct CommandProfile {
  uint64_t index = 0;
  model::Cycle accepted = 0;
  uint32_t command = 0;
  std::array<uint32_t, model::kPhases> phases{};
};

// One step.
struct RecallProfile {
  uint64_t index = 0;
  model::Cycle began = 0;     // the first cycle after the marker
  uint32_t end_to_end = 0;    // from marker to marker
  uint32_t instructions = 0;  // likewise
  std::array<uint32_t, kShares> shares{};
  std::vector<CommandProfile> commands;
};

struct Span {
  platform::Activity activity;
  model::Cycle from;
  uint32_t cycles;
  uint32_t address;  // on the bus
};

// What the processor and the accelerator did between a pair of markers.
struct Timeline {
  static constexpr size_t kMostSpans = 4096;
  static constexpr size_t kMostCommands = 1024;

  model::Cycle began = 0;
  uint32_t cycles = 0;
  std::vector<Span> spans{};
  std::vector<CommandProfile> commands{};
};

struct Profile {
  static constexpr size_t kWorst = 10;
  using Counts = std::map<uint64_t, uint64_t>;  // how many steps had each value

  uint64_t recalls = 0;  // steps
  uint64_t commands = 0;
  uint64_t unbalanced = 0;  // steps whose shares do not sum to their latency: a fault
  uint64_t skipped = 0;     // markers with no partner, no whole command, or too much between them
  Counts end_to_end;
  Counts end_to_end_of_commands;  // each command has its step's
  Counts in_accelerator;          // of each command, from acceptance to result
  std::array<uint64_t, model::kPhases> phases_of_commands{};
  Counts instructions;
  std::array<Counts, kShares> shares;
  std::array<Counts, kGroupNames.size()> groups;
  std::vector<RecallProfile> worst;  // slowest first
  std::vector<Timeline> first_timelines;
  Timeline worst_timeline;
  std::string functions;  // FunctionProfiler::result() as text, if it was asked for

  uint64_t total(size_t share) const;
};

uint64_t total_of(const Profile::Counts& counts);

// The tags of kShare events that are not shares. kCommand completes one of a step's commands, and
// kEndToEnd the step.
enum ProfileField : uint16_t {
  kFirstPhase = kShares,  // of a command
  kAcceptedAfter = kFirstPhase + model::kPhases,
  kCommand,
  kInstructions,
  kEndToEnd,
  kSkipped
};
// The tags of kSpan events. A timeline's spans follow it, and each span its address.
enum SpanField : uint16_t { kFirstTimeline, kWorstTimeline, kSpanAddress, kSpanCycles };

// Makes a Profile of the events that a CriticalPath sends.
class ProfileCollector {
 public:
  ProfileCollector(Profile& profile, std::function<void(const RecallProfile&)> on_recall)
      : profile_(profile), on_recall_(std::move(on_recall)) {}

  void take(const Event& event) {
    if (event.kind == EventKind::kShare) take_share(event);
    if (event.kind == EventKind::kSpan) take_span(event);
  }

 private:
  void take_share(const Event& event);
  void take_span(const Event& event);
  void add(const CommandProfile& command);
  void add(const RecallProfile& recall);

  Profile& profile_;
  std::function<void(const RecallProfile&)> on_recall_;
  CommandProfile command_;
  RecallProfile recall_;
  Timeline* timeline_ = nullptr;
  uint32_t span_address_ = 0;
};

}  // namespace cmacsim::testbench
