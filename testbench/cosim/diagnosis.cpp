#include "testbench/cosim/diagnosis.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace cmacsim::testbench {
namespace {

using platform::BusAccess;
using platform::Ending;
using platform::is_in_accelerator;

// The driver, the run-time support and the C library only do what the firmware asks of them.
bool is_library(const rv32::SourceFrame& frame) {
  constexpr std::array kParts = {"firmware/driver.hpp", "rv32/board.",  "rv32/runtime.",
                                 "rv32/interrupts.cpp", "rv32/start.S", "/newlib/",
                                 "/picolibc/"};
  return frame.file.empty() || std::any_of(kParts.begin(), kParts.end(), [&](const char* part) {
           return frame.file.find(part) != std::string::npos;
         });
}

std::string accelerator_refusal(const Ending& ending, const cmac::Build& build) {
  namespace field = cmac::field;
  const BusAccess& access = ending.access;
  const cmac::Decoded target = cmac::decode(build, access.word_address() - cmac::map::kAccelerator);
  if (target.name == cmac::Register::kReserved) {
    return "a reserved address; docs/registers.md lists those that this build has";
  }
  if (access.write && access.bytes != 4) {
    return "a partial access, which sets ERRORS.ADDRESS; registers are written as whole words";
  }
  const std::pair<cmac::Field, const char*> causes[] = {
      {field::kErrorsAddress,
       access.write ? "the register is read-only" : "the register is write-only"},
      {field::kErrorsUnderflow,
       target.name == cmac::Register::kNextResult
           ? "no result is on its way; send a command first, with STREAM off"
           : "a read of an empty result queue; wait for STATUS.RESULT_READY"},
      {field::kErrorsOverflow, "an overflow of the command queue; wait for STATUS.COMMAND_READY"},
      {field::kErrorsBusy,
       target.name == cmac::Register::kCommand || target.name == cmac::Register::kStart
           ? "a command while the stream is on; clear STREAM first"
       : access.write ? "reconfiguring while busy; wait for STATUS.BUSY to clear"
                      : "reading it while busy; wait for STATUS.BUSY to clear"},
      {field::kErrorsValue, "a value out of range, or a network that does not fit this build"},
      {field::kErrorsCommand, "an unknown command, or a network that is not enabled"}};
  for (const auto& [bit, cause] : causes) {
    if (bit.get(ending.errors)) return cause;
  }
  return "the accelerator refused it, but set no bit of ERRORS";
}

std::string refusal(const Ending& ending, const cmac::Build& build) {
  const BusAccess& access = ending.access;
  std::string cause = "the device has no such register, or not of this width";
  if (is_in_accelerator(access.address)) {
    cause = accelerator_refusal(ending, build);
  } else if (access.write && access.address == cmac::map::kDma + cmac::map::dma::kCount) {
    cause =
        "the DMA is still running, its ranges are not whole words of RAM, or the build has no "
        "stream";
  }
  return fmt::format("the firmware's {} {} in cycle {} was refused: {}",
                     access.write ? fmt::format("write of {:#x} to", access.data) : "read of",
                     register_name(build, access.address), access.began, cause);
}

std::string accelerator_state(const Ending& ending) {
  namespace field = cmac::field;
  return fmt::format("The accelerator is {}, with {} ready{}, and IRQ_ENABLE is {:#x}",
                     field::kStatusBusy.get(ending.status) ? "busy" : "idle",
                     field::kStatusResultReady.get(ending.status) ? "a result" : "no result",
                     ending.errors != 0 ? fmt::format(" and ERRORS {:#x}", ending.errors) : "",
                     ending.irq_enable);
}

std::string awaited_interrupts(const rv32::Processor& processor) {
  std::vector<const char*> names;
  for (const auto& [line, name] : {std::pair(rv32::Interrupt::kExternal, "external"),
                                   {rv32::Interrupt::kTimer, "timer"},
                                   {rv32::Interrupt::kSoftware, "software"}}) {
    if (processor.interrupt_enabled(line)) names.push_back(name);
  }
  return names.empty() ? "with no interrupt enabled in mie"
                       : fmt::format("waiting for the {} interrupt", fmt::join(names, " or "));
}

std::string hang(const Ending& ending, const rv32::Processor& processor, const cmac::Build& build) {
  std::string doing = "running, and polling no device";
  if (ending.kind == Ending::Kind::kHangAsleep) {
    doing = "asleep in wfi, " + awaited_interrupts(processor);
  } else if (ending.kind == Ending::Kind::kHangPolling) {
    doing = fmt::format("polling {}, which reads {:#x}",
                        register_name(build, ending.access.address), ending.access.data);
  }
  return fmt::format("the firmware reached platform.cycle_limit in cycle {}. It was {}. {}",
                     processor.cycle(), doing, accelerator_state(ending));
}

std::string crash_cause(const rv32::Crash& crash, const rv32::StackWatch& stack) {
  std::string cause = "the firmware crashed: " + describe(crash);
  if (crash.kind != rv32::Crash::Kind::kStackOverflow) return cause;
  return fmt::format(
      "{}. It needs {} bytes here, and the stack has {}; use less, or link with "
      "-Wl,--defsym=__stack_size=N",
      cause, stack.peak(), stack.size());
}

std::string cause_of(const Ending& ending, const rv32::Processor& processor,
                     const cmac::Build& build) {
  switch (ending.kind) {
    case Ending::Kind::kExit:
      return fmt::format("the firmware exited with status {}", ending.exit_status);
    case Ending::Kind::kRefusal:
      return refusal(ending, build);
    case Ending::Kind::kDeviceFailure:
      return ending.failure;
    case Ending::Kind::kKilled:
      return "the debugger ended the run";
    default:
      return processor.crash() ? crash_cause(*processor.crash(), processor.stack())
                               : hang(ending, processor, build);
  }
}

}  // namespace

std::string register_name(const cmac::Build& build, uint32_t address) {
  using cmac::Register;
  if (address == cmac::map::kDma + cmac::map::dma::kCount) return "the DMA's COUNT";
  const cmac::Decoded target = is_in_accelerator(address)
                                   ? cmac::decode(build, (address & ~3U) - cmac::map::kAccelerator)
                                   : cmac::Decoded{};
  if (target.name == Register::kReserved) return fmt::format("{:#010x}", address);
  const char* name = cmac::kRegisterNames[static_cast<size_t>(target.name)];
  const bool is_array = target.name == Register::kInput || target.name == Register::kTarget ||
                        target.name == Register::kResult || target.name == Register::kCounter ||
                        target.name == Register::kNextResult || target.name == Register::kStart;
  return is_array ? fmt::format("{}[{}]", name, target.index) : name;
}

std::string describe_place(const rv32::SourceMap& sources,
                           const std::vector<uint32_t>& call_chain) {
  constexpr size_t kMostFrames = 24;
  const std::vector<rv32::SourceFrame> frames = sources.backtrace(call_chain);
  const auto own = std::find_if_not(frames.begin(), frames.end(), is_library);
  const rv32::SourceFrame& place = own != frames.end() ? *own : frames.front();
  std::string text =
      fmt::format("\n  at {}in {} (pc {:#010x})",
                  place.file.empty() ? "" : fmt::format("{}:{} ", place.file, place.line),
                  place.function.empty() ? "an unknown function" : place.function, place.pc);
  for (size_t depth = 0; depth < std::min(frames.size(), kMostFrames); ++depth) {
    text += fmt::format("\n    #{} {}", depth, describe(frames[depth]));
  }
  return text;
}

std::string diagnose(const Ending& ending, const rv32::Processor& processor,
                     const cmac::Build& build, const rv32::SourceMap& sources) {
  if (ending.kind != Ending::Kind::kExit) {
    return cause_of(ending, processor, build) + describe_place(sources, ending.call_chain);
  }
  return ending.exit_status == 0 ? "" : cause_of(ending, processor, build);
}

}  // namespace cmacsim::testbench
