// The RV32 processor on the platform, with its timer and UART. It reaches RAM by pointer and the
// devices by TLM, and runs ahead only to the next cycle in which an enabled interrupt can change.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <random>

#include "gdb/gdb_server.hpp"
#include "platform/cpu_trace.hpp"
#include "platform/platform.hpp"
#include "platform/rv32_settings.hpp"
#include "platform/timer.hpp"
#include "platform/uart.hpp"
#include "rv32/elf_file.hpp"

namespace cmacsim::platform {

class Rv32Cpu final : public sc_core::sc_module, private rv32::Devices, private rv32::DebugTarget {
 public:
  SC_HAS_PROCESS(Rv32Cpu);
  // Loads the firmware. Throws rv32::ElfError if it does not fit.
  Rv32Cpu(const sc_core::sc_module_name& name, Platform& platform, const rv32::ElfFile& firmware,
          const Rv32Settings& settings);

  // A line is the OR of its sources. The accelerator and the DMA are on kExternal.
  void connect(rv32::Interrupt line, InterruptSource source) {
    sources_.push_back({line, std::move(source)});
  }

  // Starts the simulation, and returns when the firmware has ended.
  Ending run(CpuObserver& observer, rv32::GdbServer* debugger = nullptr);

  rv32::Processor& processor() override { return processor_; }

  // Called once the firmware has exited with 0. It may use access_afterwards(), which takes none of
  // the firmware's cycles.
  std::function<void()> after_exit;
  uint32_t access_afterwards(uint32_t address, std::optional<uint32_t> written = {});

  Timer timer;
  Uart uart;

 private:
  struct Source {
    rv32::Interrupt line;
    InterruptSource state;
  };

  // rv32_cpu.cpp: time and interrupts
  void thread();
  bool finished() const { return ending_ || processor_.crash(); }
  rv32::Stop turn(Cycle until);
  rv32::Stop run_slice(Cycle until);
  Cycle set_lines(Cycle cycle, bool disabled_too);
  Cycle take_background_interrupt();
  void schedule_background_interrupt();
  void give_up();
  void end(Ending::Kind kind) { ending_ = Ending{kind, processor_.call_chain()}; }
  void note(Activity activity, Cycle from, Cycle until, uint32_t address = 0);
  void note_execution(Cycle until);

  rv32::Stop advance(uint64_t until_cycle) override;
  std::optional<uint32_t> exit_status() const override;
  void refresh_interrupts(uint64_t cycle) override { set_lines(cycle, true); }
  void instruction_starts(uint64_t cycle) override { observer_->on_instruction(cycle); }
  void trap_entered(rv32::Cause cause, uint64_t cycle) override;
  void trap_left(uint64_t cycle) override;

  // rv32_cpu_access.cpp: loads and stores
  rv32::Response read(uint32_t address, unsigned size, uint64_t cycle) override;
  rv32::Response write(uint32_t address, unsigned size, uint32_t data, uint64_t cycle) override;
  std::optional<uint32_t> peek(uint32_t address) override;
  rv32::Response access_device(BusAccess access);
  tlm::tlm_response_status transport(BusAccess& access);
  tlm::tlm_response_status transport_in_word(BusAccess& access);
  void prepare_payload(BusAccess& access);
  tlm::tlm_response_status send_payload(BusAccess& access);
  void follow_dma(bool restarted);
  void read_accelerator_state();

  tlm_utils::simple_initiator_socket<Rv32Cpu> socket_{"socket"};
  tlm::tlm_generic_payload payload_;
  Platform& platform_;
  model::Clock clock_;
  Rv32Settings settings_;
  rv32::Processor processor_;
  std::vector<Source> sources_;
  CpuObserver* observer_ = nullptr;
  rv32::GdbServer* debugger_ = nullptr;

  std::optional<rv32::AddressRange> tohost_;
  std::optional<rv32::AddressRange> probe_;
  std::vector<rv32::AccessFilter> dma_routes_;
  bool follows_lines_ = false;  // some line is enabled in this slice
  Cycle next_sync_ = 0;
  Cycle bus_free_from_ = 0;  // after the run
  Cycle executing_from_ = 0;
  uint32_t handler_depth_ = 0;
  uint32_t foreign_depth_ = 0;  // of the outermost handler that counts as kInterrupted, or 0
  std::mt19937_64 background_random_;
  Cycle background_due_ = model::kNever;
  BusAccess last_read_;  // outside any handler
  std::optional<Ending> ending_;
};

}  // namespace cmacsim::platform
