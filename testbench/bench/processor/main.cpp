// Times the processor against Unicorn, on the same code and the same device.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <numeric>
#include <vector>

#include "firmware/memory_map.hpp"
#include "rv32/elf_file.hpp"
#include "rv32/processor.hpp"
#include "rv32/unicorn_machine.hpp"

namespace cmacsim::rv32 {
namespace {

constexpr std::uint32_t kBenchRamSize = 1U << 20;
constexpr std::uint32_t kTableOffset = 0x10000;
constexpr std::uint32_t kRepeats = 2'000'000;
constexpr int kRounds = 7;
constexpr unsigned kChecksumRegister = 9;

/// As cheap as a device can be, so that the time is the processor's.
struct SummingDevice final : Devices {
  Response read(std::uint32_t, unsigned, std::uint64_t cycle) override {
    ++accesses;
    return {cycle + 2, sum | 1};
  }
  Response write(std::uint32_t, unsigned, std::uint32_t data, std::uint64_t cycle) override {
    ++accesses;
    sum += data;
    return {cycle + 2};
  }

  std::uint32_t sum = 0;
  std::uint64_t accesses = 0;
};

struct Measurement {
  void before_instruction(std::uint64_t /*pc*/) { ++instructions; }
  double mips() const { return static_cast<double>(instructions) / seconds / 1e6; }

  double seconds = 0;
  std::uint64_t instructions = 0;
  std::uint64_t accesses = 0;
  std::uint32_t checksum = 0;
};

struct Workload {
  Ram ram;
  std::uint32_t start;
  std::uint32_t end;
};

template <typename Machine, typename Run>
void measure(Machine& machine, const SummingDevice& device, Measurement& result, Run run) {
  machine.set_x(10, kRepeats);
  machine.set_x(11, kRamBase + kTableOffset);
  machine.set_x(12, cmac::map::kAccelerator);
  const std::clock_t start = std::clock();
  run();
  result.seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  result.accesses = device.accesses;
  result.checksum = machine.x(kChecksumRegister);
}

Measurement on_processor(const Workload& workload) {
  SummingDevice device;
  Processor processor(workload.ram, device);
  processor.set_pc(workload.start);
  Measurement result;
  measure(processor, device, result, [&] { processor.run(UINT64_MAX); });
  result.instructions = processor.instructions();
  return result;
}

Measurement on_unicorn(const Workload& workload) {
  const uc_cb_mmio_read_t read = [](uc_engine*, std::uint64_t offset, unsigned size, void* device) {
    return std::uint64_t{static_cast<SummingDevice*>(device)->read(offset, size, 0).data};
  };
  const uc_cb_mmio_write_t write = [](uc_engine*, std::uint64_t offset, unsigned size,
                                      std::uint64_t data, void* device) {
    static_cast<SummingDevice*>(device)->write(offset, size, data, 0);
  };
  SummingDevice device;
  test::UnicornMachine unicorn(workload.ram);
  test::UnicornMachine::check(uc_mmio_map(unicorn.engine(), cmac::map::kAccelerator,
                                          cmac::map::kAcceleratorSize, read, &device, write,
                                          &device));
  Measurement result;
  unicorn.on_each_instruction(result);
  measure(unicorn, device, result, [&] { unicorn.run(workload.start, workload.end); });
  return result;
}

void compare(const char* name, const Workload& workload) {
  double best = 0;
  double unicorn_best = 0;
  Measurement ours;
  for (int round = 0; round < kRounds; ++round) {
    ours = on_processor(workload);
    const Measurement theirs = on_unicorn(workload);
    if (ours.checksum != theirs.checksum || ours.instructions != theirs.instructions ||
        ours.accesses != theirs.accesses) {
      throw std::runtime_error(fmt::format("{}: the two processors disagree", name));
    }
    best = std::max(best, ours.mips());
    unicorn_best = std::max(unicorn_best, theirs.mips());
  }
  fmt::print("{:8} {:14.0f}% {:13.0f} {:13.0f} {:6.1f}\n", name,
             100.0 * static_cast<double>(ours.accesses) / static_cast<double>(ours.instructions),
             best, unicorn_best, best / unicorn_best);
}

void run_benchmark() {
  std::vector<std::uint8_t> memory(kBenchRamSize);
  std::iota(memory.begin() + kTableOffset, memory.end(), std::uint8_t{0});
  const Ram ram{memory.data(), kBenchRamSize};
  const ElfFile elf(CMACSIM_FIRMWARE_DIR "/workloads.elf");
  elf.load(ram);
  fmt::print("workload device accesses  cmacsim MIPS  Unicorn MIPS  ratio\n");
  for (const char* name : {"driver", "compute"}) {
    compare(name, {ram, elf.symbol(name).value().address, elf.symbol("finished").value().address});
  }
}

}  // namespace
}  // namespace cmacsim::rv32

int main() try { cmacsim::rv32::run_benchmark(); } catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
