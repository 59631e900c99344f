// Actions that send commands on the sample stream.
#include <algorithm>

#include "testbench/random/random_software.hpp"

namespace cmacsim::testbench {
namespace {

namespace reg = cmac::reg;
namespace field = cmac::field;
namespace dma = cmac::map::dma;

constexpr uint32_t kLongestShortBatch = 60;
constexpr uint32_t kSampleBytes = 4 * (cmac::kMaxInputs / 2 + cmac::kMaxOutputs);
constexpr uint32_t kResultBuffer = cmac::map::kRam + kSampleBytes * Stimulus::kLongestBatch;

}  // namespace

// Every beat gets a command of its own. Most are for the network that the samples were drawn for.
void RandomSoftware::start_batch(uint32_t count, uint32_t learning_percent,
                                 uint32_t illegal_percent) {
  const uint32_t network = any_network();
  const uint32_t words = build_.input_words() + build_.outputs;
  host_.write_dma(dma::kCount, 0);
  for (uint32_t index = 0; index < count; ++index) {
    next_sample(network);
    std::copy_n(sample_.begin(), words, host_.ram() + index * words);
  }
  host_.next_user = [=, dice = Dice(dice_.next()), strays = dice_.pick({0U, 10U, 60U}),
                     networks = networks_.size()]() mutable {
    if (dice.percent(illegal_percent)) return dice.below(64);
    return field::kCommandKind.put(dice.percent(learning_percent) ? dice.pick({1, 1, 2}) : 0) |
           field::kCommandNetwork.put(dice.percent(strays) ? dice.below(networks) : network);
  };
  host_.write_dma(dma::kCommand, host_.next_user());
  host_.write_dma(dma::kCount, count);
}

// A long batch whose samples are never taken leaves the DMA ready for any results still due.
void RandomSoftware::stop_streaming() {
  constexpr uint32_t kMoreThanTheQueuesHold = 200;
  host_.write(reg::kStream, 0);
  host_.write_dma(dma::kIrqEnable, 0);
  host_.write_dma(dma::kCount, 0);
  host_.write_dma(dma::kSource, cmac::map::kRam);
  host_.write_dma(dma::kDestination, kResultBuffer);
  host_.write_dma(dma::kCount, kMoreThanTheQueuesHold);
}

void RandomSoftware::short_batch() {
  if (build_.stream_words == 0) return one_at_a_time();
  const bool disturbed = dice_.percent(40);
  const auto start = [&] {
    const uint32_t learning = dice_.pick({0, 50, 50, 100});
    start_batch(repeats(kLongestShortBatch), learning, disturbed ? dice_.pick({0, 5, 80}) : 0);
  };
  start();
  host_.write(reg::kStream, 1);
  host_.write_dma(dma::kIrqEnable, 1);
  for (uint32_t rounds = 0; rounds < 200 && host_.read_dma(dma::kCount) != 0; ++rounds) {
    if (status(field::kStatusResultReady)) read_result();
    if (dice_.percent(50)) host_.wait_for_interrupt(dice_.below(disturbed ? 20 : 200));
    if (!disturbed) continue;
    if (dice_.percent(20)) host_.write(reg::kStream, dice_.percent(70));
    if (dice_.percent(30)) take_errors();
    if (dice_.percent(10)) write_command(any_network());
    if (dice_.percent(8)) host_.write(reg::kControl, 1);
    if (dice_.percent(5)) start();
    if (dice_.percent(8)) break;
  }
  stop_streaming();
  if (disturbed) flood();
  drain();
}

// A batch that is given up after a few beats can leave a part of a sample behind. The next batch
// then ends within a sample, at times just as software clears that error.
void RandomSoftware::broken_packets() {
  if (build_.stream_words == 0) return one_at_a_time();
  for (uint32_t rounds = repeats(8); rounds != 0; --rounds) {
    drain();
    start_batch(dice_.between(1, 8), 50, 0);
    host_.write(reg::kStream, 1);
    host_.pause(dice_.below(4));
    host_.write(reg::kStream, 0);
    start_batch(dice_.between(1, 3), 50, 0);
    host_.write(reg::kStream, 1);
    host_.pause(dice_.below(4));
    host_.write(reg::kErrors, field::kErrorsPacket.mask());
    host_.read(reg::kErrors);
    host_.pause(dice_.below(40));
    take_errors();
    stop_streaming();
  }
  drain();
}

void RandomSoftware::long_batch() {
  constexpr uint32_t kPatience = 20000;
  if (build_.stream_words == 0) return flood();
  drain();
  host_.write(reg::kIrqEnable, 0);
  uint32_t due = std::min(Stimulus::kLongestBatch, stimulus_.longest);
  start_batch(due, dice_.pick({5, 10, 25, 40, 70}), 0);
  host_.write(reg::kStream, 1);
  host_.write_dma(dma::kIrqEnable, 1);
  while (!host_.wait_for_interrupt(kPatience)) {
    const uint32_t still_due = host_.read_dma(dma::kCount);
    if (still_due == due) break;
    due = still_due;
  }
  stop_streaming();
}

}  // namespace cmacsim::testbench
