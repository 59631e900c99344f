// Lets the train-and-test application run a composite network.
#pragma once

#include "firmware/composite/composite.hpp"
#include "firmware/composite/resident_networks.hpp"
#include "firmware/train_and_test.hpp"

namespace cmac {

// What TrainAndTestJob::composite points to.
struct CompositeJob {
  struct Part {
    NetworkRegisters registers;
    // Addresses.
    uint32_t offsets;
    uint32_t thresholds;
    uint32_t bump;
    uint32_t weights;
  };

  CompositePlan plan;
  Part parts[kMaxNetworks];
};

template <class Board>
class CompositeNetwork {
 public:
  CompositeNetwork(Board& board, const TrainAndTestJob& job, Driver<Board>& driver)
      : board_(board),
        job_(*board.template at<CompositeJob>(job.composite)),
        driver_(driver),
        networks_(driver),
        composite_(job_.plan, networks_) {}

  Status configure() {
    return for_parts(job_.plan.networks, [&](uint32_t number, const CompositeJob::Part& part) {
      networks_.describe(number, part.registers);
      return driver_.configure(number, {&part.registers, at<uint16_t>(part.offsets),
                                        at<uint16_t>(part.thresholds), at<uint16_t>(part.bump)});
    });
  }

  Status load_weights() {
    return for_parts(job_.plan.kept_networks, [&](uint32_t, const CompositeJob::Part& part) {
      return driver_.load_weights(part.registers, at<int32_t>(part.weights));
    });
  }

  Status read_weights() {
    return for_parts(job_.plan.kept_networks, [&](uint32_t, const CompositeJob::Part& part) {
      return driver_.read_weights(part.registers, at<int32_t>(part.weights));
    });
  }

  Status train(const uint32_t* inputs, const int32_t* targets, int32_t* outputs) {
    composite_.train(unpack(inputs), targets, outputs);
    return networks_.status();
  }

  Status recall(const uint32_t* inputs, int32_t* outputs) {
    composite_.recall(unpack(inputs), outputs);
    return networks_.status();
  }

 private:
  template <class T>
  T* at(uint32_t address) {
    return board_.template at<T>(address);
  }

  template <class Action>
  Status for_parts(uint32_t count, Action action) {
    Status status = Status::kOk;
    for (uint32_t n = 0; n < count && status == Status::kOk; ++n) status = action(n, job_.parts[n]);
    return status;
  }

  const uint16_t* unpack(const uint32_t* words) {
    for (uint32_t i = 0; i < job_.plan.inputs; ++i) codes_[i] = words[i / 2] >> i % 2 * 16;
    return codes_;
  }

  Board& board_;
  const CompositeJob& job_;
  Driver<Board>& driver_;
  ResidentNetworks<Board> networks_;
  Composite<ResidentNetworks<Board>> composite_;
  uint16_t codes_[kMaxInputs] = {};
};

// Runs a job of either kind.
template <class Board>
Status train_and_test(Board& board, TrainAndTestJob& job) {
  return job.composite != 0 ? TrainAndTest<Board, CompositeNetwork<Board>>(board, job).run()
                            : TrainAndTest<Board>(board, job).run();
}

}  // namespace cmac
