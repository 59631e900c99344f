#include "board.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <stdexcept>

namespace cmacsim::rv32::test {

std::string firmware_path(const std::string& name) {
  return CMACSIM_FIRMWARE_DIR "/" + name + ".elf";
}

int marked_line(const std::string& name) {
  std::ifstream source(CMACSIM_SOURCE_DIR "/testbench/tests/rv32/firmware/application.cpp");
  const std::string mark = "// mark: " + name + "\n";
  std::string line;
  for (int number = 1; std::getline(source, line); ++number) {
    if ((line + "\n").find(mark) != std::string::npos) return number;
  }
  throw std::logic_error("no line is marked " + name);
}

Board::Board(const std::string& firmware, const Timing& timing)
    : memory(kRamSize),
      elf(firmware_path(firmware)),
      cpu({memory.data(), kRamSize}, *this, timing) {
  elf.load(cpu.ram());
  cpu.set_pc(elf.entry());
  if (const auto tohost = elf.tohost()) {
    tohost_ = tohost->range.address;
    cpu.route(*tohost);
  }
}

Board::Board(Mode mode, const std::string& firmware) : Board(firmware) {
  *cpu.ram().at(address("mode")) = static_cast<std::uint8_t>(mode);
}

std::uint32_t Board::address(const std::string& symbol) const {
  return elf.symbol(symbol).value().address;
}

std::uint32_t Board::word(std::uint32_t address) const {
  std::uint32_t value = 0;
  std::memcpy(&value, cpu.ram().at(address), sizeof value);
  return value;
}

void Board::set_word(std::uint32_t address, std::uint32_t value) {
  std::memcpy(cpu.ram().at(address), &value, sizeof value);
}

Stop Board::finish(std::uint64_t quantum) {
  Stop stop = Stop::kPaused;
  while (stop == Stop::kPaused && !exit_status_) {
    if (cpu.cycle() >= kCycleLimit) throw std::runtime_error("the firmware hangs");
    stop = advance(cpu.cycle() + quantum);
  }
  return stop;
}

Trap Board::run_snippet(const std::string& label) {
  cpu.set_pc(address(label));
  while (cpu.run(kCycleLimit) == Stop::kPaused && cpu.cycle() < kCycleLimit) {
  }
  return cpu.crash().value().trap;
}

void Board::refresh_interrupts(std::uint64_t cycle) {
  cpu.set_interrupt(Interrupt::kSoftware, software_line_);
  cpu.set_interrupt(Interrupt::kTimer, cycle >= timer_deadline_);
  cpu.set_interrupt(Interrupt::kExternal, cycle >= job_end_);
}

Stop Board::advance(std::uint64_t until_cycle) {
  refresh_interrupts(cpu.cycle());
  for (const std::uint64_t event : {timer_deadline_, job_end_}) {
    if (event > cpu.cycle()) until_cycle = std::min(until_cycle, event);
  }
  return cpu.run(until_cycle);
}

std::optional<std::uint32_t> Board::peek(std::uint32_t address) {
  if (address != kJobRegister) return std::nullopt;
  return job_;
}

Response Board::bus_error(std::uint64_t cycle) {
  chain_at_error = cpu.call_chain();
  return {cycle + wait_states, 0, true};
}

Response Board::read(std::uint32_t address, unsigned size, std::uint64_t cycle) {
  trace.emplace_back(cycle, cpu.pc(), address, size, 0);
  if (cpu.ram().contains(address, size)) {
    Response response{cycle};
    std::memcpy(&response.data, cpu.ram().at(address), size);
    return response;
  }
  Response response{cycle + wait_states};
  if (address == kJobRegister) {
    if (job_end_ != kNever) response.cycle = std::max(response.cycle, job_end_);
    response.data = job_;
    job_end_ = kNever;
    cpu.end_run();
  } else if (address == cmac::map::kTime || address == cmac::map::kTime + 4) {
    response.data = cycle >> 8 * (address - cmac::map::kTime);
  } else {
    return bus_error(cycle);
  }
  return response;
}

Response Board::write(std::uint32_t address, unsigned size, std::uint32_t data,
                      std::uint64_t cycle) {
  trace.emplace_back(cycle, cpu.pc(), address, size, data);
  cpu.end_run();
  if (cpu.ram().contains(address, size)) {
    std::memcpy(cpu.ram().at(address), &data, size);
    if (address == tohost_) exit_status_ = rv32::exit_status(data);
    return {cycle};
  }
  if (address == kJobRegister) {
    job_ = data;
    job_end_ = cycle + data;
  } else if (address == cmac::map::kUartData) {
    uart += static_cast<char>(data);
  } else if (address == cmac::map::kSoftwareInterrupt) {
    software_line_ = (data & 1) != 0;
  } else if (address == cmac::map::kTimeCompare) {
    timer_deadline_ = (timer_deadline_ >> 32 << 32) | data;
  } else if (address == cmac::map::kTimeCompare + 4) {
    timer_deadline_ = (timer_deadline_ & UINT32_MAX) | std::uint64_t{data} << 32;
  } else {
    return bus_error(cycle);
  }
  return {cycle + wait_states};
}

}  // namespace cmacsim::rv32::test
