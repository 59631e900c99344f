// Trains the scenario's network on its training rows, then recalls its test rows:
//   cmacsim cosim build/firmware.elf --scenario SCENARIO.toml
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "firmware/composite/composite_job.hpp"
#include "rv32/board.hpp"

namespace rv32 = cmacsim::rv32;

namespace {

void check(cmac::Status status) {
  if (status == cmac::Status::kOk) return;
  printf("driver: %s\n", cmac::kStatusNames[static_cast<int>(status)]);
  exit(1);
}

}  // namespace

int main() {
  if (cmacsim_job == nullptr) {
    puts("There is no job in RAM: run this with cmacsim cosim.");
    return 1;
  }
  auto& job = *static_cast<cmac::TrainAndTestJob*>(cmacsim_job);
  rv32::Board board;
  // A composite network is several commands a row, which cmac::CompositeNetwork gives.
  if (job.composite != 0) return static_cast<int>(cmac::train_and_test(board, job));
  cmac::Driver driver(board);
  check(cmac::set_up_network(board, driver, job));

  // A sample is its input codes, two to a word, and then its targets.
  const uint32_t* sample = rv32::Board::at<uint32_t>(job.samples);
  int32_t outputs[cmac::kMaxOutputs] = {};
  for (uint32_t row = 0; row < job.train_rows; ++row, sample += driver.sample_words()) {
    const auto* targets = reinterpret_cast<const int32_t*>(sample + driver.build().input_words());
    check(driver.train(0, sample, targets, outputs));
  }
  for (uint32_t row = 0; row < job.test_rows; ++row, sample += driver.sample_words()) {
    rv32::begin_recall();
    const cmac::Status status = driver.recall(0, sample, outputs);
    rv32::end_recall();
    check(status);
    if (row < 3) printf("test row %" PRIu32 ": %" PRId32 "\n", row + 1, outputs[0]);
  }
  return 0;
}
