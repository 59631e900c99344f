#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "firmware/memory_map.hpp"
#include "firmware/modes.hpp"
#include "gdb/gdb_server.hpp"
#include "rv32/elf_file.hpp"
#include "rv32/processor.hpp"

namespace cmacsim::rv32::test {

enum Register : std::uint8_t { kSp = 2, kS0 = 8, kS1, kA0, kA1, kA2, kS2 = 18, kS3, kS4 };

inline constexpr std::uint32_t kJobRegister = cmac::map::kAccelerator;
inline constexpr std::uint32_t kScratch = kRamBase + 0x80000;

std::string firmware_path(const std::string& name);

/// The number of the line of application.cpp that ends with "// mark: <name>".
int marked_line(const std::string& name);

/// A small platform with lazy devices: timer, UART, tohost, and a job register. Writing N to that
/// raises the external interrupt N cycles later; reading it waits until then, and gives N.
class Board : public Devices, public DebugTarget {
 public:
  static constexpr std::uint32_t kRamSize = 1U << 20;
  static constexpr std::uint64_t kCycleLimit = 10'000'000;

  /// Cycle, pc, address, size, and the data if it is a write.
  using BusEvent = std::tuple<std::uint64_t, std::uint32_t, std::uint32_t, unsigned, std::uint32_t>;

  explicit Board(const std::string& firmware = "snippets", const Timing& timing = {});
  explicit Board(Mode mode, const std::string& firmware = "application");

  std::uint32_t address(const std::string& symbol) const;
  std::uint32_t word(std::uint32_t address) const;
  void set_word(std::uint32_t address, std::uint32_t value);
  /// Runs until the firmware exits or stops, at most `quantum` cycles at a time.
  Stop finish(std::uint64_t quantum = kCycleLimit);
  /// Runs a snippet until it stops, with the lines as the test has set them.
  Trap run_snippet(const std::string& label);

  Response read(std::uint32_t address, unsigned size, std::uint64_t cycle) override;
  Response write(std::uint32_t address, unsigned size, std::uint32_t data,
                 std::uint64_t cycle) override;
  void refresh_interrupts(std::uint64_t cycle) override;

  Processor& processor() override { return cpu; }
  Stop advance(std::uint64_t until_cycle) override;
  std::optional<std::uint32_t> exit_status() const override { return exit_status_; }
  std::optional<std::uint32_t> peek(std::uint32_t address) override;

  std::vector<std::uint8_t> memory;
  ElfFile elf;
  Processor cpu;
  unsigned wait_states = 2;
  std::string uart;
  std::vector<BusEvent> trace;
  std::vector<std::uint32_t> chain_at_error;

 private:
  static constexpr std::uint64_t kNever = UINT64_MAX;

  Response bus_error(std::uint64_t cycle);

  std::uint32_t tohost_ = 0;
  std::optional<std::uint32_t> exit_status_;
  bool software_line_ = false;
  std::uint64_t timer_deadline_ = kNever;
  std::uint64_t job_end_ = kNever;
  std::uint32_t job_ = 0;
};

}  // namespace cmacsim::rv32::test
