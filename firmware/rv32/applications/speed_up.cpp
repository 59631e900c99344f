// Recalls the same rows by each method, and counts the cycles and instructions of each.
#include "firmware/software_cmac.hpp"
#include "firmware/speed_up_job.hpp"
#include "firmware/train_and_test.hpp"
#include "rv32/board.hpp"

namespace {

namespace rv32 = cmacsim::rv32;
using cmac::RecallMethod;
using cmac::Status;
using rv32::Board;

cmac::SoftwareNetwork software_network(const cmac::SpeedUpJob& tables,
                                       const cmac::TrainAndTestJob& job, bool shared) {
  cmac::SoftwareNetwork network{&job.network,
                                shared,
                                {},
                                {},
                                Board::at<uint8_t>(tables.offsets),
                                Board::at<uint16_t>(job.bump),
                                Board::at<int32_t>(job.weights)};
  const uint16_t* thresholds = Board::at<uint16_t>(job.thresholds);
  for (uint32_t i = 0; i < job.network.input_count; ++i) {
    network.levels[i] = Board::at<cmac::LevelTerms>(tables.levels[i]);
    network.thresholds[i] = thresholds;
    thresholds += job.network.input[i].threshold_count;
  }
  return network;
}

class Race {
 public:
  explicit Race(cmac::SpeedUpJob& results)
      : results_(results), job_(*Board::at<cmac::TrainAndTestJob>(results.job)) {}

  Status run() {
    Status status = cmac::set_up_network(board_, driver_, job_);
    if (status != Status::kOk) return status;
    const auto by_driver = [this](const uint32_t* sample, int32_t* outputs) {
      return driver_.recall(0, sample, outputs);
    };
    driver_.use_interrupt(false);
    if (status = time_each(RecallMethod::kPoll, by_driver); status != Status::kOk) return status;
    driver_.use_interrupt(true);
    if (status = time_each(RecallMethod::kInterrupt, by_driver); status != Status::kOk)
      return status;
    driver_.use_interrupt(false);
    status = time(RecallMethod::kStream, [this](const uint32_t* samples, int32_t* outputs) {
      return driver_.run_batch(cmac::Kind::kRecall, 0, samples, job_.test_rows, outputs);
    });
    if (status != Status::kOk) return status;

    const cmac::SoftwareNetwork network = software_network(results_, job_, driver_.build().shared);
    const cmac::SoftwareCmac software(network);
    return time_each(RecallMethod::kSoftware, [&](const uint32_t* sample, int32_t* outputs) {
      software.recall(reinterpret_cast<const uint16_t*>(sample), outputs);
      return Status::kOk;
    });
  }

 private:
  template <class RecallAll>
  Status time(RecallMethod method, RecallAll recall_all) {
    const auto index = static_cast<uint32_t>(method);
    const uint32_t cycles = rv32::cycles();
    const uint32_t instructions = rv32::instructions();
    const Status status =
        recall_all(Board::at<uint32_t>(job_.samples), Board::at<int32_t>(results_.outputs[index]));
    results_.instructions[index] = rv32::instructions() - instructions;
    results_.cycles[index] = rv32::cycles() - cycles;
    return status;
  }

  template <class Recall>
  Status time_each(RecallMethod method, Recall recall) {
    const uint32_t sample_words = driver_.sample_words();
    const uint32_t result_words = driver_.build().outputs;
    return time(method, [&](const uint32_t* sample, int32_t* outputs) {
      for (uint32_t left = job_.test_rows; left != 0; --left) {
        if (const Status status = recall(sample, outputs); status != Status::kOk) return status;
        sample += sample_words;
        outputs += result_words;
      }
      return Status::kOk;
    });
  }

  cmac::SpeedUpJob& results_;
  const cmac::TrainAndTestJob& job_;
  Board board_;
  cmac::Driver<Board> driver_{board_};
};

}  // namespace

int main() { return static_cast<int>(Race(*static_cast<cmac::SpeedUpJob*>(cmacsim_job)).run()); }
