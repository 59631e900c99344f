#include <stdio.h>

#include "firmware/composite/composite_job.hpp"
#include "rv32/board.hpp"

int main() {
  if (cmacsim_job == nullptr) {
    puts("This firmware needs a job: give --scenario.");
    return static_cast<int>(cmac::Status::kBadArgument);
  }
  cmacsim::rv32::Board board;
  auto& job = *static_cast<cmac::TrainAndTestJob*>(cmacsim_job);
  return static_cast<int>(cmac::train_and_test(board, job));
}
