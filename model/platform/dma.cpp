#include "platform/dma.hpp"

namespace cmacsim::platform {

namespace dma = cmac::map::dma;

Dma::Dma(const sc_core::sc_module_name& name, Ram& ram, model::Accelerator& accelerator,
         uint32_t stall_percent)
    : WordDevice(name, accelerator.clock()),
      ram_(ram),
      accelerator_(accelerator),
      stall_percent_(stall_percent),
      sample_words_(accelerator.build().input_words() + accelerator.build().outputs),
      beat_words_(accelerator.build().stream_words),
      result_words_(accelerator.build().outputs) {
  if (stall_percent >= 100) throw std::invalid_argument("a stream that always stalls never moves");
  accelerator.samples.bind(*this);
  accelerator.results.bind(*this);
}

bool Dma::read(uint32_t offset, uint32_t& value, Cycle cycle) {
  if (offset != dma::kCount) return false;
  accelerator_.advance_to(cycle);
  value = results_due_;
  return true;
}

bool Dma::peek(uint32_t offset, uint32_t& value, Cycle cycle) {
  if (offset == dma::kCount) return read(offset, value, cycle);
  value = offset == dma::kSource        ? source_
          : offset == dma::kDestination ? destination_
          : offset == dma::kCommand     ? command_
                                        : irq_enable_;
  return offset <= dma::kIrqEnable;
}

bool Dma::write(uint32_t offset, uint32_t value, Cycle cycle) {
  accelerator_.advance_to(cycle);
  switch (offset) {
    case dma::kSource:
      source_ = value;
      return true;
    case dma::kDestination:
      destination_ = value;
      return true;
    case dma::kCommand:
      command_ = value & (cmac::field::kCommandKind.mask() | cmac::field::kCommandNetwork.mask());
      return true;
    case dma::kCount:
      return start(value, cycle);
    case dma::kIrqEnable:
      irq_enable_ = value & 1;
      return true;
    default:
      return false;
  }
}

bool Dma::start(uint32_t count, Cycle cycle) {
  if (count != 0) {
    if (results_due_ != 0 || beat_words_ == 0 || (source_ | destination_) % 4 != 0 ||
        !ram_.contains(source_, uint64_t{count} * sample_words_ * 4) ||
        !ram_.contains(destination_, uint64_t{count} * result_words_ * 4)) {
      return false;
    }
    transfer_ = {source_, count * sample_words_ * 4, destination_, count * result_words_ * 4};
    sample_ = ram_.at<uint32_t>(source_);
    result_ = ram_.at<int32_t>(destination_);
  }
  samples_due_ = results_due_ = count;
  words_sent_ = 0;
  started_ = cycle;
  beat_.user = command_;
  offer(cycle);
  accelerator_.reschedule();
  return true;
}

inline Cycle Dma::first_unstalled(Cycle cycle, uint64_t stream) const {
  if (stall_percent_ == 0) return cycle;
  for (;; ++cycle) {
    uint64_t noise = (2 * cycle + stream) * 0x9E3779B97F4A7C15;
    noise = (noise ^ noise >> 32) * 0x9E3779B97F4A7C15;
    if ((noise >> 32) * 100 >> 32 >= stall_percent_) return cycle;
  }
}

inline void Dma::offer(Cycle cycle) {
  beat_.valid_from = samples_due_ != 0 ? first_unstalled(cycle, 0) : model::kNever;
  beat_.words = sample_ + words_sent_;
  beat_.last = samples_due_ == 1 && words_sent_ + beat_words_ >= sample_words_;
}

void Dma::beat_taken(Cycle cycle) {
  if (on_sample_beat) on_sample_beat(cycle);
  words_sent_ += beat_words_;
  if (words_sent_ >= sample_words_) {
    words_sent_ = 0;
    sample_ += sample_words_;
    --samples_due_;
  }
  offer(cycle + 1);
}

Cycle Dma::ready_from(Cycle cycle) {
  return results_due_ != 0 ? first_unstalled(std::max(cycle, started_), 1) : model::kNever;
}

void Dma::take_result(Cycle cycle, const int32_t* outputs, bool last) {
  if (on_result) on_result(cycle, outputs, last);
  for (uint32_t output = 0; output < result_words_; ++output) *result_++ = outputs[output];
  --results_due_;
}

}  // namespace cmacsim::platform
