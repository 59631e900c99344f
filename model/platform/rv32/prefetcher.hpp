#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace cmacsim::rv32 {

/// Ibex's buffer of three words, in front of a memory that serves one fetch at a time.
class Prefetcher {
 public:
  explicit Prefetcher(unsigned wait_states) : period_(1 + wait_states) {}

  /// The cycle in which the instruction at `pc` starts, if it would start in `earliest` were its
  /// words in the buffer or, after a jump, were there no wait states.
  std::uint64_t start(std::uint64_t earliest, std::uint32_t pc, unsigned length, bool after_jump) {
    if (after_jump) {
      run_until(earliest - std::min<std::uint64_t>(earliest, 2));
      words_ = 0;
      is_unwanted_ = true;
      if (asked_) asked_ = Request::kUnwanted;
      tick(true);
    }
    run_until(earliest - 1);
    const unsigned needed = pc % 4 + length > 4 ? 2 : 1;
    while (words_ + arrives() < needed) tick();
    tick();
    words_ -= pc % 4 + length >= 4;
    return now_;
  }

 private:
  enum class Request : std::uint8_t { kWanted, kUnwanted };
  static constexpr unsigned kDepth = 3;

  bool arrives() const { return due_ == now_ && !is_unwanted_; }

  void run_until(std::uint64_t cycle) {
    while (now_ < cycle) {
      if (words_ == kDepth && !due_ && !asked_) now_ = cycle - 1;
      tick();
    }
  }

  // A request that the memory has not taken yet cannot be withdrawn.
  void tick(bool jumps = false) {
    if (!asked_ && (jumps || words_ + due_.has_value() < kDepth)) asked_ = Request::kWanted;
    words_ += arrives();
    if (due_ == now_) due_.reset();
    if (asked_ && !due_) {
      due_ = now_ + period_;
      is_unwanted_ = asked_ == Request::kUnwanted;
      asked_.reset();
    }
    ++now_;
  }

  unsigned period_;
  std::uint64_t now_ = 0;
  unsigned words_ = 0;
  std::optional<Request> asked_;
  std::optional<std::uint64_t> due_;  // of the fetch under way
  bool is_unwanted_ = false;          // likewise
};

}  // namespace cmacsim::rv32
