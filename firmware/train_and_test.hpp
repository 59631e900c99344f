// The application behind `cmacsim run`: trains a network, then recalls every row with it frozen.
//
// A Board is the driver's Bus, and also has:
//   template <class T> T* at(uint32_t address);  // memory at a platform address
//   void report(Milestone, uint32_t value);
//   void begin_recall();  void end_recall(uint32_t count);  // round what is to be profiled
#pragma once

#include <stdint.h>

#include "firmware/driver.hpp"
#include "firmware/free_run.hpp"
#include "firmware/shuffle.hpp"

namespace cmac {

enum class Transfer : uint32_t { kPoll, kInterrupt, kStream };

enum class Milestone : uint32_t {
  kTrainingBegins,
  kProgress,   // value: commands since the last report
  kEpochDone,  // value: the epoch; `outputs` has each training row's output from before learning it
  kRecallsBegin,
  kRecallsDone,  // `outputs` has every row's output
  kFreeRunDone,  // `outputs` has the state after each test row
};

// The job, as it lies in memory. It has no pointers, so it is the same for every processor.
struct TrainAndTestJob {
  static constexpr uint32_t kBatch = 1024;

  NetworkRegisters network;
  Transfer transfer;
  uint32_t train_rows;
  uint32_t test_rows;
  uint32_t epochs;
  uint32_t shuffled;
  uint32_t seed;
  uint32_t has_initial_weights;
  uint32_t input_words;     // of a sample
  uint32_t output_words;    // of a sample's targets, and of a result
  uint32_t counts_recalls;  // whether to fill in the next
  uint32_t counters_of_training[8];
  uint32_t counters[8];  // filled in at the end
  // Addresses. Samples and outputs are laid out as Driver::run_batch() takes them.
  uint32_t offsets;
  uint32_t thresholds;
  uint32_t bump;
  uint32_t samples;  // the training rows, then the test rows
  uint32_t outputs;
  uint32_t weights;
  uint32_t order;          // the training rows' numbers, in their first order
  uint32_t batch_samples;  // scratch: kBatch samples
  uint32_t batch_outputs;  // scratch: kBatch results
  uint32_t composite;      // a CompositeJob to run in place of `network`, or 0
  uint32_t free_run;       // a FreeRunPlan for the test rows, or 0
  uint32_t scaling;        // a cmac_scaling
  uint32_t application;    // what another application is told, or 0
  uint32_t skips_weights;  // whether to leave them unread at the end
};

// The job's own network, as the accelerator's network 0.
template <class Board>
class PlainNetwork {
 public:
  PlainNetwork(Board& board, const TrainAndTestJob& job, Driver<Board>& driver)
      : board_(board), job_(job), driver_(driver) {}

  Status configure() {
    return driver_.configure(
        0, {&job_.network, table(job_.offsets), table(job_.thresholds), table(job_.bump)});
  }
  Status load_weights() { return driver_.load_weights(job_.network, weights()); }
  Status read_weights() { return driver_.read_weights(job_.network, weights()); }
  Status train(const uint32_t* inputs, const int32_t* targets, int32_t* outputs) {
    return driver_.train(0, inputs, targets, outputs);
  }
  Status recall(const uint32_t* inputs, int32_t* outputs) {
    return driver_.recall(0, inputs, outputs);
  }

 private:
  const uint16_t* table(uint32_t address) { return board_.template at<uint16_t>(address); }
  int32_t* weights() { return board_.template at<int32_t>(job_.weights); }

  Board& board_;
  const TrainAndTestJob& job_;
  Driver<Board>& driver_;
};

template <class Board, class Learner>
Status set_up(Driver<Board>& driver, Learner& learner, const TrainAndTestJob& job) {
  Status status = driver.open();
  if (status == Status::kOk) status = learner.configure();
  if (status != Status::kOk) return status;
  driver.use_interrupt(job.transfer == Transfer::kInterrupt);
  return job.has_initial_weights ? learner.load_weights() : driver.clear_weights();
}

// Opens the accelerator, and makes the job's network number 0, with its first weights.
template <class Board>
Status set_up_network(Board& board, Driver<Board>& driver, const TrainAndTestJob& job) {
  PlainNetwork<Board> network(board, job, driver);
  return set_up(driver, network, job);
}

template <class Board, class Learner = PlainNetwork<Board>>
class TrainAndTest {
 public:
  TrainAndTest(Board& board, TrainAndTestJob& job)
      : board_(board), job_(job), driver_(board), learner_(board, job, driver_) {}

  Status run() {
    Status status = set_up(driver_, learner_, job_);
    if (status == Status::kOk) status = train();
    if (status == Status::kOk && job_.counts_recalls)
      status = read_counters(job_.counters_of_training);
    if (status == Status::kOk) status = recall();
    if (status == Status::kOk) status = read_counters(job_.counters);
    if (status == Status::kOk && job_.free_run != 0) status = free_run();
    return status == Status::kOk && !job_.skips_weights ? learner_.read_weights() : status;
  }

 private:
  template <class T>
  T* at(uint32_t address) {
    return board_.template at<T>(address);
  }

  uint32_t sample_words() const { return job_.input_words + job_.output_words; }

  static uint32_t batch_size(uint32_t left) {
    return left < TrainAndTestJob::kBatch ? left : TrainAndTestJob::kBatch;
  }

  Status read_counters(uint32_t* counters) {
    Status status = Status::kOk;
    for (uint32_t c = 0; c < 8 && status == Status::kOk && driver_.build().counters; ++c) {
      status = driver_.read_counter(static_cast<Counter>(c), counters[c]);
    }
    return status;
  }

  Status train() {
    uint32_t* order = at<uint32_t>(job_.order);
    Shuffler shuffler(job_.seed);
    board_.report(Milestone::kTrainingBegins, 0);
    for (uint32_t epoch = 0; epoch < job_.epochs; ++epoch) {
      if (job_.shuffled) shuffler.shuffle(order, job_.train_rows);
      for (uint32_t done = 0; done < job_.train_rows; done += TrainAndTestJob::kBatch) {
        const uint32_t count = batch_size(job_.train_rows - done);
        const Status status = job_.transfer == Transfer::kStream
                                  ? train_streamed(order + done, count)
                                  : train_singly(order + done, count);
        if (status != Status::kOk) return status;
        board_.report(Milestone::kProgress, count);
      }
      board_.report(Milestone::kEpochDone, epoch);
    }
    return Status::kOk;
  }

  Status train_singly(const uint32_t* rows, uint32_t count) {
    const uint32_t* samples = at<uint32_t>(job_.samples);
    int32_t* outputs = at<int32_t>(job_.outputs);
    for (; count != 0; --count, ++rows) {
      const uint32_t* sample = samples + *rows * sample_words();
      const auto* targets = reinterpret_cast<const int32_t*>(sample + job_.input_words);
      const Status status = learner_.train(sample, targets, outputs + *rows * job_.output_words);
      if (status != Status::kOk) return status;
    }
    return Status::kOk;
  }

  // The DMA reads memory in order, so the shuffled rows are gathered first.
  Status train_streamed(const uint32_t* rows, uint32_t count) {
    const uint32_t words = sample_words();
    const uint32_t width = job_.output_words;
    const uint32_t* samples = at<uint32_t>(job_.samples);
    uint32_t* batch = at<uint32_t>(job_.batch_samples);
    int32_t* results = at<int32_t>(job_.batch_outputs);
    int32_t* outputs = at<int32_t>(job_.outputs);
    for (uint32_t n = 0; n < count; ++n) {
      for (uint32_t w = 0; w < words; ++w) batch[n * words + w] = samples[rows[n] * words + w];
    }
    const Status status = driver_.run_batch(Kind::kTrain, 0, batch, count, results);
    for (uint32_t n = 0; n < count; ++n) {
      for (uint32_t w = 0; w < width; ++w) outputs[rows[n] * width + w] = results[n * width + w];
    }
    return status;
  }

  Status recall() {
    const uint32_t rows = job_.train_rows + job_.test_rows;
    board_.report(Milestone::kRecallsBegin, 0);
    for (uint32_t done = 0; done < rows; done += TrainAndTestJob::kBatch) {
      const uint32_t count = batch_size(rows - done);
      const uint32_t* samples = at<uint32_t>(job_.samples) + done * sample_words();
      int32_t* outputs = at<int32_t>(job_.outputs) + done * job_.output_words;
      const Status status = job_.transfer == Transfer::kStream
                                ? recall_streamed(samples, count, outputs)
                                : recall_singly(samples, count, outputs);
      if (status != Status::kOk) return status;
      board_.report(Milestone::kProgress, count);
    }
    board_.report(Milestone::kRecallsDone, 0);
    return Status::kOk;
  }

  Status recall_singly(const uint32_t* sample, uint32_t count, int32_t* outputs) {
    const uint32_t words = sample_words();
    const uint32_t width = job_.output_words;
    for (; count != 0; --count, sample += words, outputs += width) {
      board_.begin_recall();
      // What is profiled of a plain network is the driver's call alone.
      const Status status = __is_same(Learner, PlainNetwork<Board>)
                                ? driver_.recall(0, sample, outputs)
                                : learner_.recall(sample, outputs);
      board_.end_recall(1);
      if (status != Status::kOk) return status;
    }
    return Status::kOk;
  }

  // Each recall needs the one before, so nothing can be streamed.
  Status free_run() {
    FreeRun simulation(*at<FreeRunPlan>(job_.free_run), at<int32_t>(job_.outputs),
                       job_.output_words);
    const uint32_t* sample = at<uint32_t>(job_.samples) + job_.train_rows * sample_words();
    for (uint32_t left = job_.test_rows; left != 0; --left, sample += sample_words()) {
      uint16_t codes[kMaxInputs] = {};
      uint32_t inputs[kMaxInputs / 2] = {};
      int32_t results[kMaxOutputs] = {};
      for (uint32_t i = 0; i < 2 * job_.input_words; ++i) codes[i] = sample[i / 2] >> i % 2 * 16;
      simulation.feed_back(codes);
      for (uint32_t w = 0; w < job_.input_words; ++w)
        inputs[w] = pack_codes(codes[2 * w], codes[2 * w + 1]);
      const Status status = learner_.recall(inputs, results);
      if (status != Status::kOk) return status;
      simulation.advance(results);
    }
    board_.report(Milestone::kFreeRunDone, 0);
    return Status::kOk;
  }

  Status recall_streamed(const uint32_t* samples, uint32_t count, int32_t* outputs) {
    board_.begin_recall();
    const Status status = driver_.run_batch(Kind::kRecall, 0, samples, count, outputs);
    board_.end_recall(count);
    return status;
  }

  Board& board_;
  TrainAndTestJob& job_;
  Driver<Board> driver_;
  Learner learner_;
};

}  // namespace cmac
