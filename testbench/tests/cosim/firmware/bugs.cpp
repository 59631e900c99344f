// One mistake of each kind. The tests find their lines by the marks.
#undef NDEBUG
#include <assert.h>

#include "choices.hpp"
#include "firmware/train_and_test.hpp"
#include "rv32/board.hpp"

namespace reg = cmac::reg;
using cmacsim::rv32::Board;
using cmacsim::testbench::test::Bug;

CMACSIM_INPUT volatile Bug choice;
volatile uint32_t cleared_at_start;

namespace {

[[gnu::noinline]] void overflow() {
  while (true) Board::write(reg::kCommand, 0);  // mark: overflow
}

[[gnu::noinline]] void reconfigure() {
  Board::write(reg::kCommand, 0);
  Board::write(reg::rate(0), 0);  // mark: reconfigure
  cleared_at_start = 1;
}

[[gnu::noinline]] void poll_for_ever() {
  uint32_t status = 0;
  while (cmac::field::kStatusResultReady.get(status) == 0) {
    status = Board::read(reg::kStatus);  // mark: poll
  }
}

[[gnu::noinline]] void sleep_for_ever() {
  cmacsim::rv32::set_interrupt_handler(cmacsim::rv32::Line::kExternal,
                                       [] { cleared_at_start = 1; });
  Board::write(reg::kCommand, 0);
  cmacsim::rv32::sleep_until([] { return cleared_at_start != 0; });  // mark: sleep
}

[[gnu::noinline]] void loop_for_ever() {
  while (cleared_at_start == 0) continue;  // mark: loop
}

[[gnu::noinline]] void fill_large_frame() {  // mark: frame
  volatile uint32_t words[20000];
  for (volatile uint32_t& word : words) word = 1;
}

[[gnu::noinline]] void fill_large_array(uint32_t bytes) {
  auto* array = static_cast<volatile char*>(__builtin_alloca(bytes));  // mark: alloca
  array[0] = 1;
}

[[gnu::noinline]] void recurse() {  // mark: recursion
  if (cleared_at_start == 0) recurse();
  cleared_at_start = 1;
}

}  // namespace

int main() {
  Board board;
  cmac::Driver driver(board);
  const auto& job = *static_cast<cmac::TrainAndTestJob*>(cmacsim_job);
  if (cmac::set_up_network(board, driver, job) != cmac::Status::kOk) return 2;
  switch (choice) {
    case Bug::kEmptyRead:
      cleared_at_start = Board::read(reg::result(0));  // mark: empty
      break;
    case Bug::kOverflow:
      overflow();
      break;
    case Bug::kReconfigure:
      reconfigure();
      break;
    case Bug::kReserved:
      Board::write(0xBC, 1);  // mark: reserved
      break;
    case Bug::kBeyondRegisters:
      cleared_at_start = Board::read(0x20000);  // mark: beyond
      break;
    case Bug::kPartialWrite:
      *Board::at<volatile uint8_t>(cmac::map::kAccelerator + reg::input(0)) = 1;  // mark: partial
      break;
    case Bug::kEndlessPoll:
      poll_for_ever();
      break;
    case Bug::kEndlessSleep:
      sleep_for_ever();
      break;
    case Bug::kEndlessLoop:
      loop_for_ever();
      break;
    case Bug::kWildPointer:
      *Board::at<volatile uint32_t>(0x30000000) = 1;  // mark: wild
      break;
    case Bug::kFailedAssert:
      assert(cleared_at_start == 1);  // mark: assert
      break;
    case Bug::kLargeFrame:
      fill_large_frame();
      break;
    case Bug::kLargeArray:
      fill_large_array(80000 + cleared_at_start);
      break;
    case Bug::kEndlessRecursion:
      recurse();
      break;
  }
  return 0;
}
