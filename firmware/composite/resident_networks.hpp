// The composite networks' access to the accelerator. Commands are queued, so that the processor
// sends the next while the last one runs.
#pragma once

#include "firmware/composite/plan.hpp"
#include "firmware/driver.hpp"

namespace cmac {

template <class Bus>
class ResidentNetworks {
 public:
  using Number = int32_t;

  explicit ResidentNetworks(Driver<Bus>& driver) : driver_(driver) {}

  // The first failure. Commands after it are dropped.
  Status status() const { return status_; }

  // For each network, before its first command.
  void describe(uint32_t number, const NetworkRegisters& registers) {
    input_counts_[number] = registers.input_count;
  }

  void submit(Kind kind, uint32_t network, const uint16_t* codes, const int32_t* operands,
              int32_t* outputs) {
    const uint32_t waiting = submitted_ - collected_;
    if (waiting == kMostWaiting || waiting == driver_.build().command_depth) collect();
    if (status_ != Status::kOk) return;
    const uint32_t count = input_counts_[network];
    uint32_t words[kMaxInputs / 2];
    for (uint32_t i = 0; i < count; i += 2) {
      words[i / 2] = pack_codes(codes[i], i + 1 < count ? codes[i + 1] : 0);
    }
    status_ = driver_.submit(kind, network, words, operands);
    waiting_[submitted_++ % kMostWaiting] = {network, outputs};
  }

  void wait() {
    while (collected_ != submitted_) collect();
  }

 private:
  static constexpr uint32_t kMostWaiting = 8;

  struct Waiting {
    uint32_t network;
    int32_t* outputs;
  };

  void collect() {
    const Waiting oldest = waiting_[collected_++ % kMostWaiting];
    if (status_ == Status::kOk) status_ = driver_.collect(oldest.network, oldest.outputs);
  }

  Driver<Bus>& driver_;
  Status status_ = Status::kOk;
  uint8_t input_counts_[kMaxNetworks] = {};
  Waiting waiting_[kMostWaiting] = {};
  uint32_t submitted_ = 0;
  uint32_t collected_ = 0;
};

}  // namespace cmac
