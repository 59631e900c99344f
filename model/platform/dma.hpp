// Feeds the accelerator's sample stream from RAM and stores its results there, at up to a beat a
// cycle on each. firmware/memory_map.hpp lists the registers.
#pragma once

#include <functional>

#include "platform/ram.hpp"
#include "platform/word_device.hpp"
#include "tlm/accelerator.hpp"

namespace cmacsim::platform {

class Dma final : public WordDevice, public model::SampleSource, public model::ResultSink {
 public:
  // Each stream is held up in `stall_percent` of the cycles, the same ones in every run.
  Dma(const sc_core::sc_module_name& name, Ram& ram, model::Accelerator& accelerator,
      uint32_t stall_percent);

  // Right once the accelerator has been advanced to the cycle in question.
  bool interrupt() const { return irq_enable_ && results_due_ == 0; }

  // The RAM that the transfer in progress reads and writes.
  struct Transfer {
    uint32_t source;
    uint32_t source_bytes;
    uint32_t destination;
    uint32_t destination_bytes;
  };
  const Transfer* transfer() const { return results_due_ != 0 ? &transfer_ : nullptr; }

  // For on_sample_beat to give the next beat a TUSER of its own.
  void set_next_user(uint32_t user) { beat_.user = user; }

  std::function<void(Cycle)> on_sample_beat;
  std::function<void(Cycle, const int32_t* outputs, bool last)> on_result;

 private:
  bool read(uint32_t offset, uint32_t& value, Cycle cycle) override;
  bool write(uint32_t offset, uint32_t value, Cycle cycle) override;
  bool peek(uint32_t offset, uint32_t& value, Cycle cycle) override;
  const model::SampleBeat& next_beat() override { return beat_; }
  void beat_taken(Cycle cycle) override;
  Cycle ready_from(Cycle cycle) override;
  void take_result(Cycle cycle, const int32_t* outputs, bool last) override;

  bool start(uint32_t count, Cycle cycle);
  void offer(Cycle cycle);
  Cycle first_unstalled(Cycle cycle, uint64_t stream) const;

  Ram& ram_;
  model::Accelerator& accelerator_;
  uint32_t stall_percent_;
  uint32_t sample_words_;
  uint32_t beat_words_;
  uint32_t result_words_;

  uint32_t source_ = 0;
  uint32_t destination_ = 0;
  uint32_t command_ = 0;
  bool irq_enable_ = false;

  Transfer transfer_{};
  model::SampleBeat beat_;
  const uint32_t* sample_ = nullptr;
  uint32_t words_sent_ = 0;  // of the current sample
  uint32_t samples_due_ = 0;
  int32_t* result_ = nullptr;
  uint32_t results_due_ = 0;
  Cycle started_ = 0;
};

}  // namespace cmacsim::platform
