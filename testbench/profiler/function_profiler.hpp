// Which functions the cycles of marked steps were spent in, in a back end's process. A cycle
// belongs to the instruction under way, so a wait belongs to the function that waits.
#pragma once

#include <map>
#include <unordered_map>

#include "rv32/processor.hpp"
#include "rv32/source_map.hpp"
#include "support/json.hpp"

namespace cmacsim::testbench {

class FunctionProfiler {
 public:
  FunctionProfiler(rv32::Processor& processor, const rv32::SourceMap& sources)
      : processor_(processor), sources_(sources) {}

  void begin(uint64_t cycle);
  void on_instruction(uint64_t cycle);
  // A step that the profile has skipped does not count.
  void end(uint64_t cycle, bool counts);

  // "steps" that it followed; "stacks", each with its "functions" from the outermost and its
  // "cycles"; and "timelines" of the first steps and the longest, each as the cycle in which it
  // "began" and its "spans" of a stack's number and cycles.
  Json result() const;

 private:
  using Spans = std::vector<std::pair<uint32_t, uint64_t>>;

  // Following each instruction is slow, so no step that begins after so many is followed.
  static constexpr uint64_t kMostInstructions = 5'000'000;
  static constexpr size_t kMostSpansShown = 8192;

  uint32_t current_stack();
  void spend_until(uint64_t cycle);

  rv32::Processor& processor_;
  const rv32::SourceMap& sources_;
  std::map<uint32_t, std::vector<std::string>> functions_at_;  // by pc, the innermost first
  std::map<std::vector<std::string>, uint32_t> stack_numbers_;
  std::map<std::vector<uint32_t>, std::unordered_map<uint32_t, uint32_t>> stacks_by_callers_;
  std::unordered_map<uint32_t, uint32_t>* stacks_by_pc_ = nullptr;  // under the current callers
  unsigned depth_ = 0;

  bool is_open_ = false;
  uint64_t instructions_ = 0;
  uint64_t steps_ = 0;
  uint64_t began_ = 0;
  uint64_t now_ = 0;
  Spans spans_;
  std::vector<uint64_t> cycles_;  // by stack
  std::map<uint64_t, Spans> first_timelines_;
  size_t spans_shown_ = 0;
  std::pair<uint64_t, Spans> longest_;
  uint64_t longest_cycles_ = 0;
};

}  // namespace cmacsim::testbench
