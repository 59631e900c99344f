#include "testbench/profiler/function_profiler.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>

#include "support/text.hpp"

namespace cmacsim::testbench {
namespace {

// Without its result, template arguments and parameters.
std::string short_name(const rv32::SourceFrame& frame) {
  const std::string whole = boost::erase_all_copy(frame.function, "(anonymous namespace)::");
  std::string name;
  int depth = 0;
  for (const char each : whole) {
    if (depth == 0 && ends_with(name, "operator")) return name;
    depth += each == '<' || each == '(' || each == '{';
    if (depth == 0) name += each;
    depth -= each == '>' || each == ')' || each == '}';
  }
  boost::erase_all(name, " const");
  name.erase(0, name.rfind(' ') + 1);
  return name.empty() ? fmt::format("{:#010x}", frame.pc) : name;
}

}  // namespace

void FunctionProfiler::begin(uint64_t cycle) {
  is_open_ = instructions_ < kMostInstructions;
  processor_.trace(is_open_);
  began_ = now_ = cycle;
  stacks_by_pc_ = nullptr;
  spans_.clear();
}

uint32_t FunctionProfiler::current_stack() {
  if (stacks_by_pc_ == nullptr || depth_ != processor_.call_depth()) {
    const std::vector<uint32_t> chain = processor_.call_chain();
    stacks_by_pc_ = &stacks_by_callers_[{chain.begin() + 1, chain.end()}];
    depth_ = processor_.call_depth();
  }
  const auto [entry, is_new] = stacks_by_pc_->try_emplace(processor_.pc());
  if (!is_new) return entry->second;
  std::vector<std::string> stack;
  for (const uint32_t pc : processor_.call_chain()) {
    std::vector<std::string>& names = functions_at_[pc];
    if (names.empty()) {
      for (const rv32::SourceFrame& frame : sources_.locate(pc)) names.push_back(short_name(frame));
    }
    stack.insert(stack.begin(), names.rbegin(), names.rend());
  }
  return entry->second = stack_numbers_.emplace(stack, stack_numbers_.size()).first->second;
}

void FunctionProfiler::spend_until(uint64_t cycle) {
  if (spans_.empty() || cycle <= now_) return;
  spans_.back().second += cycle - std::exchange(now_, cycle);
}

void FunctionProfiler::on_instruction(uint64_t cycle) {
  if (!is_open_) return;
  if (++instructions_ > 2 * kMostInstructions) return end(cycle, false);
  spend_until(cycle);
  const uint32_t stack = current_stack();
  if (spans_.empty() || spans_.back().first != stack) spans_.emplace_back(stack, 0);
}

void FunctionProfiler::end(uint64_t cycle, bool counts) {
  processor_.trace(false);
  if (!std::exchange(is_open_, false) || !counts) return;
  spend_until(cycle);
  ++steps_;
  cycles_.resize(stack_numbers_.size());
  for (const auto& [stack, cycles] : spans_) cycles_[stack] += cycles;
  spans_.resize(std::min(spans_.size(), kMostSpansShown));
  if (spans_shown_ < kMostSpansShown) {
    first_timelines_[began_] = spans_;
    spans_shown_ += spans_.size();
  }
  if (cycle - began_ > longest_cycles_) {
    longest_cycles_ = cycle - began_;
    longest_ = {began_, spans_};
  }
}

Json FunctionProfiler::result() const {
  Json json = {{"steps", steps_}, {"stacks", Json::array()}, {"timelines", Json::array()}};
  for (const auto& [functions, number] : stack_numbers_)
    json["stacks"][number] = {{"functions", functions},
                              {"cycles", number < cycles_.size() ? cycles_[number] : 0}};
  std::map<uint64_t, Spans> timelines = first_timelines_;
  timelines.insert(longest_);
  for (const auto& [began, spans] : timelines)
    json["timelines"].push_back({{"began", began}, {"spans", spans}});
  return json;
}

}  // namespace cmacsim::testbench
