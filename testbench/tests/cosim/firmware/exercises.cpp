// Correct firmware, which uses the platform in ways that the application does not.
#include <inttypes.h>
#include <stdio.h>

#include "choices.hpp"
#include "firmware/train_and_test.hpp"
#include "rv32/board.hpp"

namespace rv32 = cmacsim::rv32;
namespace test = cmacsim::testbench::test;
using cmac::Kind;
using cmac::Status;
using rv32::Board;
using test::Exercise;

CMACSIM_INPUT Exercise choice;
int32_t output;

namespace {

Board board;
cmac::Driver<Board> driver(board);
const cmac::TrainAndTestJob* job;
volatile uint32_t interrupts;

const uint32_t* sample(uint32_t row) {
  return Board::at<uint32_t>(job->samples) + row * driver.sample_words();
}

template <uint32_t kNops>
[[gnu::noinline]] [[gnu::noinline, gnu::aligned(4)]] bool recall_each() {
  bool ok = true;
  uint32_t sum = 0;
  for (uint32_t row = 0; row < job->train_rows; ++row) {
    const uint32_t* inputs = sample(row);
    rv32::begin_recall();
    const uint32_t began = rv32::cycles();
    // Whole words, so that what follows straddles as it did.
    asm volatile(".rept %0\n\t.4byte 0x13\n\t.endr" ::"i"(kNops));
    ok &= (job->transfer == cmac::Transfer::kStream
               ? driver.run_batch(Kind::kRecall, 0, inputs, 1, &output)
               : driver.recall(0, inputs, &output)) == Status::kOk;
    const uint32_t ended = rv32::cycles();
    rv32::end_recall();
    rv32::report(0, ended - began);
    sum += output;
  }
  printf("sum %" PRIu32 " in cycle %" PRIu32 "\n", sum, rv32::cycles());
  return ok;
}

void tick() { rv32::set_timer_deadline(rv32::timer_now() + 500); }

// Fills both queues, so that commands wait for each other and for result slots.
bool burst(bool with_training) {
  const uint32_t depth = driver.build().command_depth + driver.build().result_depth;
  bool ok = driver.clear_counters() == Status::kOk;
  for (uint32_t round = 0; round < 8; ++round) {
    rv32::begin_recall();
    for (uint32_t n = 0; n < depth; ++n) {
      const uint32_t* inputs = sample(round * depth + n);
      const Kind kind = with_training && n % 3 == round % 3 ? Kind::kTrain : Kind::kRecall;
      ok &= driver.submit(kind, 0, inputs, &output) == Status::kOk;
    }
    for (uint32_t n = 0; n < depth; ++n) ok &= driver.collect(0, &output) == Status::kOk;
    rv32::end_recall();
    rv32::begin_recall();
    ok &= driver.run_batch(with_training ? Kind::kTrain : Kind::kRecall, 0, sample(round), 20,
                           Board::at<int32_t>(job->outputs)) == Status::kOk;
    rv32::end_recall();
  }
  for (uint32_t counter = 0; counter < 8; ++counter) {
    uint32_t value = 0;
    ok &= driver.read_counter(static_cast<cmac::Counter>(counter), value) == Status::kOk;
    rv32::report(counter, value);
  }
  return ok;
}

bool stray_markers() {
  rv32::end_recall();
  rv32::begin_recall();  // never ended
  rv32::begin_recall();  // holds no command
  rv32::end_recall();
  rv32::begin_recall();
  const bool ok = driver.recall(0, sample(0), &output) == Status::kOk;
  rv32::end_recall();
  return ok;
}

// Learns of results from RAM alone, and changes a sample that the DMA has yet to fetch.
bool watch_dma() {
  constexpr uint32_t kRows = 40;
  constexpr int32_t kUnwritten = INT32_MIN;
  volatile int32_t* results = Board::at<int32_t>(job->outputs);
  for (uint32_t row = 0; row < kRows; ++row) results[row] = kUnwritten;
  Board::write_dma(cmac::map::dma::kSource, job->samples);
  Board::write_dma(cmac::map::dma::kDestination, job->outputs);
  Board::write(cmac::reg::kStream, 1);
  Board::write_dma(cmac::map::dma::kCount, kRows);
  Board::pause(100);
  for (uint32_t row = kRows; row-- != 0;) {
    Board::at<volatile uint32_t>(job->samples)[row * driver.sample_words()] = 0;
  }
  for (uint32_t row = 0; row < kRows; ++row) {
    while (results[row] == kUnwritten) continue;
    rv32::report(results[row], rv32::cycles());
  }
  return true;
}

bool wait_for_extra_device() {
  rv32::set_interrupt_handler(rv32::Line::kExternal, [] {
    rv32::report(0, rv32::device_register(test::kExtraDevice));
    interrupts = interrupts + 1;
  });
  rv32::device_register(test::kExtraDevice) = 1234;
  rv32::sleep_until([] { return interrupts != 0; });
  return true;
}

bool time_out() {
  const uint32_t began = rv32::cycles();
  const bool came = Board::wait_for_interrupt(3000);
  rv32::report(0, rv32::cycles() - began);
  return !came;
}

bool control_steps(bool waits_for_idle) {
  bool ok = true;
  const int32_t error = 100;
  for (uint32_t row = 0; row < 10; ++row) {
    rv32::begin_recall();
    ok &= driver.recall(0, sample(row), &output) == Status::kOk;
    ok &= driver.update(0, sample(row), &error, &output) == Status::kOk;
    if (waits_for_idle) ok &= driver.clear_weights() == Status::kOk;
    rv32::end_recall();
  }
  return ok;
}

template <class Part>
volatile Part& part_of_register(uint32_t offset) {
  return *Board::at<volatile Part>(cmac::map::kAccelerator + offset);
}

// Reports ID by bytes and by halves, and ERRORS after those loads and after each narrow store.
bool narrow_accesses() {
  namespace reg = cmac::reg;
  const auto report_errors = [] {
    const uint32_t errors = Board::read(reg::kErrors);
    rv32::report(0, errors);
    Board::write(reg::kErrors, errors);
  };
  for (uint32_t at = 0; at < 4; ++at) rv32::report(0, part_of_register<uint8_t>(reg::kId + at));
  for (uint32_t at = 0; at < 4; at += 2) rv32::report(0, part_of_register<uint16_t>(reg::kId + at));
  report_errors();
  part_of_register<uint8_t>(reg::kIrqEnable) = 1;
  report_errors();
  part_of_register<uint16_t>(reg::kIrqEnable + 2) = 1;
  report_errors();

  // A load of any part of RESULT[0] removes the result.
  rv32::begin_recall();
  Board::write(reg::kCommand, 0);
  while ((part_of_register<uint8_t>(reg::kStatus) & 1) == 0) continue;
  output = part_of_register<uint8_t>(reg::result(0) + 1);
  rv32::end_recall();
  return Board::read(reg::kIrqEnable) == 0 && (Board::read(reg::kStatus) & 1) == 0;
}

extern "C" char __stack[];

[[gnu::noinline]] bool use_deep_frame() {
  volatile char bytes[test::kFrameBytes];
  bytes[0] = 1;
  uint32_t depth = 0;
  asm volatile("sub %0, %1, sp" : "=r"(depth) : "r"(__stack));
  cmacsim_probe[cmac::map::probe::kReportValue] = depth;
  cmacsim_probe[cmac::map::probe::kReportCode] = 0;
  return bytes[0] == 1;
}

// Makes a frame on stacks whose tops lie at each 16 bytes from the main stack's bottom downwards,
// so that the upper half of some of their addresses is inside it.
[[gnu::noinline]] bool use_other_stacks() {
  asm volatile(
      "mv t0, sp\n"
      ".set below, 0\n"
      ".rept 256\n"
      "la sp, __heap_end - below\n"
      "addi sp, sp, -32\n"
      "sw zero, 0(sp)\n"
      ".set below, below + 16\n"
      ".endr\n"
      "mv sp, t0" ::
          : "t0", "memory");
  return true;
}

bool run(Exercise exercise) {
  switch (exercise) {
    case Exercise::kTickingRecalls:
      tick();
      rv32::set_interrupt_handler(rv32::Line::kTimer, tick);
      return recall_each<0>();
    case Exercise::kPaddedRecalls:
      return recall_each<test::kPadding>();
    case Exercise::kRecallBursts:
      return burst(false);
    case Exercise::kMixedBursts:
      return burst(true);
    case Exercise::kStrayMarkers:
      return stray_markers();
    case Exercise::kWatchDma:
      return watch_dma();
    case Exercise::kExtraDevice:
      return wait_for_extra_device();
    case Exercise::kTimeout:
      return time_out();
    case Exercise::kControlSteps:
      return control_steps(false);
    case Exercise::kStepsThatWaitForIdle:
      return control_steps(true);
    case Exercise::kNarrowAccesses:
      return narrow_accesses();
    case Exercise::kDeepFrame:
      return use_deep_frame();
    case Exercise::kOtherStacks:
      return use_other_stacks();
    default:
      return recall_each<0>();
  }
}

}  // namespace

int main() {
  job = static_cast<cmac::TrainAndTestJob*>(cmacsim_job);
  return cmac::set_up_network(board, driver, *job) == Status::kOk && run(choice) ? 0 : 1;
}
