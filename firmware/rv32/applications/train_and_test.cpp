#include "firmware/composite/composite_job.hpp"
#include "rv32/board.hpp"

int main() {
  cmacsim::rv32::Board board;
  auto& job = *static_cast<cmac::TrainAndTestJob*>(cmacsim_job);
  return static_cast<int>(cmac::train_and_test(board, job));
}
