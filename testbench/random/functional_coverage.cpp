#include "testbench/random/functional_coverage.hpp"

#include <fmt/format.h>

namespace cmacsim::testbench {
namespace {

using Axis = std::vector<std::string>;

Axis cross(const Axis& first, const Axis& second, const char* joint = ", ") {
  Axis both;
  for (const std::string& left : first) {
    for (const std::string& right : second)
      both.push_back(fmt::format("{}{}{}", left, joint, right));
  }
  return both;
}

// Emptying the deepest memory there can be takes 2^24 cycles after each reset.
uint32_t high_end(const cmac::Parameter& parameter) {
  return parameter.member == &cmac::Build::bank_depth ? 1 << 14 : parameter.max;
}

Axis parameter_ends() {
  Axis ends;
  for (const cmac::Parameter& parameter : cmac::kParameters) {
    const uint32_t high = high_end(parameter);
    ends.push_back(fmt::format("{} = {}", parameter.name, parameter.min));
    ends.push_back(
        fmt::format("{} {} {}", parameter.name, high < parameter.max ? ">=" : "=", high));
  }
  return ends;
}

Axis strobe_patterns() {
  Axis patterns;
  for (int strobes = 0; strobes < 16; ++strobes) patterns.push_back(fmt::format("{:04b}", strobes));
  return patterns;
}

}  // namespace

const std::vector<BinGroupNames>& bin_names() {
  static const Axis kKinds = {"recall", "train", "update"};
  static const Axis kPairs = cross(kKinds, kKinds, " then ");
  static const Axis kRegisters(std::begin(cmac::kRegisterNames) + 1,
                               std::end(cmac::kRegisterNames));
  static const std::vector<BinGroupNames> kGroups = {
      {"Commands", cross(kKinds, {"by register", "streamed"})},
      {"Commands in the accelerator together", cross(kPairs, {"one network", "two networks"})},
      {"The same, on the same weights", kPairs},
      {"Queues",
       {"command queue full", "no result slot", "both", "accepted as another starts",
        "accepted when idle", "started as a result leaves"}},
      {"Results", {"negative", "zero", "positive"}},
      {"Weights read back", {"at the lower limit", "at the upper limit"}},
      {"Counters read above zero",
       {"operations", "busy cycles", "waits for reads", "waits for updates", "waits for a slot",
        "bank conflicts", "saturated weights", "clamped inputs"}},
      {"Registers", cross(kRegisters, {"served", "refused"})},
      {"Errors read", {"ADDRESS", "BUSY", "VALUE", "OVERFLOW", "UNDERFLOW", "COMMAND", "PACKET"}},
      {"Descriptor checks", cross({"mixed", "polynomial", "remainder"}, {"passed", "failed"})},
      {"Reads of NEXT_RESULT", cross({"at once", "after waiting"}, {"served", "refused"})},
      {"Write strobes", strobe_patterns()},
      {"AXI4-Lite",
       {"address before data", "data before address", "address with data",
        "read served while a write waits", "write served while a read waits",
        "request while a response waits", "write response stalled", "read response stalled",
        "reserved address", "unaligned address"}},
      {"Streams",
       {"sample stalled", "gap within a sample", "TUSER changes between samples",
        "illegal sample dropped", "result stalled", "result with TLAST",
        "packet ends within a sample", "turned off in a sample"}},
      {"Interrupt", {"rises", "falls"}},
      {"Soft reset",
       {"when idle", "commands queued", "commands running", "results waiting", "within a sample"}},
      {"Hard reset",
       {"commands queued", "commands running", "results waiting", "within a sample",
        "request waiting", "access under way", "response waiting", "interrupt high"}},
      {"Build parameters", parameter_ends()},
  };
  return kGroups;
}

void count_parameter_bins(const cmac::Build& build, BinHits& hits) {
  uint64_t* bin = hits[static_cast<size_t>(BinGroup::kParameter)].data();
  for (const cmac::Parameter& parameter : cmac::kParameters) {
    *bin++ += build.*parameter.member == parameter.min;
    *bin++ += build.*parameter.member >= high_end(parameter);
  }
}

}  // namespace cmacsim::testbench
