// Compares the two back ends' events as they arrive, keeping only those not yet matched.
#pragma once

#include <array>
#include <deque>
#include <optional>
#include <utility>

#include "cmac_registers.hpp"
#include "testbench/harness/event.hpp"
#include "testbench/harness/simulation_options.hpp"

namespace cmacsim::testbench {

enum class Side { kModel, kRtl };

std::string describe_access(const cmac::Build& build, const Event& event);

class Scoreboard {
 public:
  Scoreboard(const cmac::Build& build, bool values_only);

  void add(Side side, const Event& event);
  // A side has no more events: what the other still has, or sends later, is a mismatch.
  void close(Side side);
  // The side to read from next, so that few events wait.
  Side behind() const { return waiting_[0] > waiting_[1] ? Side::kRtl : Side::kModel; }
  bool has_mismatch() const { return first_mismatch_at_.has_value(); }
  const Comparison& result() const { return comparison_; }

 private:
  struct Sequence {
    std::deque<Event> waiting;
    Side owner = Side::kModel;
    uint64_t index = 0;  // of the next event to compare
    bool ignored = false;
  };

  void compare(Sequence& sequence, const Event* model, const Event* rtl);
  void note_mismatch(Sequence& sequence, const Event* model, const Event* rtl);
  void sample_cycles(const Event& model, const Event& rtl);
  std::string subject(const Event& event, uint64_t index) const;
  std::string describe(const Event* event) const;

  cmac::Build build_;
  bool values_only_;
  bool data_differs_ = false;
  std::array<Sequence, kComparedKinds> sequences_;
  std::array<uint64_t, 2> waiting_{};
  std::array<bool, 2> closed_{};
  Comparison comparison_;
  std::optional<std::pair<uint64_t, EventKind>> first_mismatch_at_;
  uint64_t sample_spacing_ = 1;
};

}  // namespace cmacsim::testbench
