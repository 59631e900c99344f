// Fills the functional bins from what happens on the RTL's pins, whatever the stimulus meant to do.
#pragma once

#include <memory>

#include "testbench/random/functional_coverage.hpp"
#include "testbench/rtl_backend/verilated/pins.hpp"
#include "tlm/trace.hpp"

namespace cmacsim::testbench {

class PinMonitor final : public Pins {
 public:
  PinMonitor(std::unique_ptr<Pins> pins, const cmac::Build& build, BinHits& hits);

  // What comes before the next hard reset will not be compared, so it is not to count.
  void count_from_next_reset() { discards_ = true; }
  void tick(const InputPins& in, OutputPins& out) override;

 private:
  using Codes = std::array<uint32_t, cmac::kMaxInputs / 2>;

  struct State {
    uint64_t cycles, taken_at;
    uint32_t queued, running, results;  // commands, by how far they have come
    bool interrupt, request_waits, response_waits, access_is_open, had_address, had_data;
    model::Access access;
    uint32_t sample_words;  // received so far
    uint32_t last_command, last_user;
    Codes written_codes, streamed_codes, last_codes;
    std::array<uint32_t, cmac::kMaxNetworks> hashes;
  };

  void hit(BinGroup group, size_t bin) { ++hits_[static_cast<size_t>(group)][bin]; }
  // One condition for each bin of the group, in order.
  template <class... Conditions>
  void sample(BinGroup group, Conditions... conditions) {
    uint64_t* bin = hits_[static_cast<size_t>(group)].data();
    ((*bin++ += conditions), ...);
  }

  void watch_reset();
  void watch_bus(const InputPins& in, const OutputPins& out);
  void watch_access(const model::Access& access);
  void watch_served(const model::Access& access, const cmac::Decoded& target);
  void watch_streams(const InputPins& in, const OutputPins& out);
  void watch_acceptance(uint32_t command, bool streamed);
  void watch_pipeline(const InputPins& in, const OutputPins& out);

  std::unique_ptr<Pins> pins_;
  cmac::Build build_;
  BinHits& hits_;
  bool discards_ = false;
  State state_{};
};

}  // namespace cmacsim::testbench
