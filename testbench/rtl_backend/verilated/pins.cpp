// Compiled with the verilated RTL, on demand. With VM_SC the RTL runs as Verilator's SystemC module
// under an sc_clock, which is the usual way and the benchmark's baseline; otherwise it is stepped.
#include "pins.hpp"

#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "Vcmac.h"
#if VM_COVERAGE
#include "verilated_cov.h"
#endif
#if VM_TRACE
#include "verilated_fst_c.h"
#endif

// clang-format off
// X(port, member of InputPins or OutputPins)
#define AXI_INPUTS(X)                                                                             \
  X(axil_awvalid_i, awvalid) X(axil_awaddr_i, awaddr) X(axil_wvalid_i, wvalid)                    \
  X(axil_wdata_i, wdata) X(axil_wstrb_i, wstrb) X(axil_bready_i, bready)                          \
  X(axil_arvalid_i, arvalid) X(axil_araddr_i, araddr) X(axil_rready_i, rready)
#define AXI_OUTPUTS(X)                                                                            \
  X(axil_awready_o, awready) X(axil_wready_o, wready) X(axil_bvalid_o, bvalid)                    \
  X(axil_bresp_o, bresp) X(axil_arready_o, arready) X(axil_rvalid_o, rvalid)                      \
  X(axil_rdata_o, rdata) X(axil_rresp_o, rresp)
#define APB_INPUTS(X)                                                                             \
  X(apb_psel_i, request.selects) X(apb_penable_i, request.enables) X(apb_pwrite_i, request.writes) \
  X(apb_paddr_i, request.address) X(apb_pwdata_i, request.data) X(apb_pstrb_i, request.strobes)
#define APB_OUTPUTS(X)                                                                            \
  X(apb_pready_o, answer.ready) X(apb_pslverr_o, answer.error) X(apb_prdata_o, answer.data)
#define WISHBONE_INPUTS(X)                                                                        \
  X(wb_cyc_i, request.selects) X(wb_stb_i, request.enables) X(wb_we_i, request.writes)            \
  X(wb_adr_i, request.address) X(wb_dat_i, request.data) X(wb_sel_i, request.strobes)
#define WISHBONE_OUTPUTS(X) X(wb_ack_o, answer.ready) X(wb_err_o, answer.error) X(wb_dat_o, answer.data)
#define COMMON_INPUTS(X)                                                                          \
  X(rst_ni, rst_n) X(sample_tvalid_i, sample_tvalid) X(sample_tuser_i, sample_tuser)              \
  X(sample_tlast_i, sample_tlast) X(result_tready_i, result_tready)
#define COMMON_OUTPUTS(X)                                                                         \
  X(sample_tready_o, sample_tready) X(result_tvalid_o, result_tvalid)                             \
  X(result_tlast_o, result_tlast) X(trace_accept_o, trace_accept) X(trace_drop_o, trace_drop)     \
  X(trace_command_o, trace_command) X(trace_start_o, trace_start) X(trace_end_o, trace_end)       \
  X(trace_summed_o, trace_summed) X(trace_stalls_o, trace_stalls) X(trace_progress_o, trace_progress)
// Those of the bus in use. SIDE is INPUTS or OUTPUTS.
#define IN_USE(SIDE, X)                                                                           \
  COMMON_##SIDE(X)                                                                                \
  if (in.bus == 0) { AXI_##SIDE(X) } else if (in.bus == 1) { APB_##SIDE(X) } else { WISHBONE_##SIDE(X) }
#define NARROW(SIDE, X) COMMON_##SIDE(X) AXI_##SIDE(X) APB_##SIDE(X) WISHBONE_##SIDE(X)
#define OTHER_PORTS(X) X(irq_o, ) X(sample_tdata_i, ) X(result_tdata_o, ) X(trace_sums_o, )
// clang-format on

namespace cmacsim::testbench {
namespace {

#if VM_SC
template <int kBits>
void put_words(sc_dt::sc_bv<kBits>& port, const uint32_t* words) {
  for (int word = 0; word < kBits / 32; ++word) port.set_word(word, words[word]);
}
template <int kBits>
void get_words(const sc_dt::sc_bv<kBits>& port, int32_t* words) {
  for (int word = 0; word < kBits / 32; ++word) words[word] = port.get_word(word);
}
#endif

// Verilator's own types all keep their words in memory order.
template <class Port>
void put_words(Port& port, const uint32_t* words) {
  std::memcpy(&port, words, sizeof port);
}
template <class Port>
void get_words(const Port& port, int32_t* words) {
  std::memcpy(words, &port, sizeof port);
}

// Registers and memories power up at random, so that the RTL cannot lean on zeros. Coverage starts
// from zeros, or that noise would count as toggles.
VerilatedContext* power_up(const PinsSettings& settings) {
  VerilatedContext* context = Verilated::threadContextp();
  context->randReset(VM_COVERAGE ? 0 : 2);
  context->randSeed(settings.power_up_seed);
  context->fatalOnError(false);
  context->traceEverOn(settings.waveform != nullptr);
  return context;
}

#if VM_SC
class ClockedPins final : public Pins {
 public:
  explicit ClockedPins(const PinsSettings& settings) : context_(power_up(settings)) {
    top_.clk_i(clock_);
#define BIND(port, member) top_.port(port);
    NARROW(INPUTS, BIND) NARROW(OUTPUTS, BIND) OTHER_PORTS(BIND)
  }

  void tick(const InputPins& in, OutputPins& out) override {
#define DRIVE(port, member) port.write(in.member);
    IN_USE(INPUTS, DRIVE)
    if (in.sample_tvalid) {
      put_words(sample_, in.sample_tdata);
      sample_tdata_i.write(sample_);
    }
    sc_core::wait(clock_.posedge_event());
#define SAMPLE(port, member) out.member = port.read();
    IN_USE(OUTPUTS, SAMPLE)
    if (out.result_tvalid) get_words(result_tdata_o.read(), out.result_tdata);
    if (out.trace_summed) get_words(trace_sums_o.read(), out.trace_sums);
    // The edge has yet to reach the signal, so the interrupt is seen a cycle late. Waiting for it
    // would slow the baseline, which only runs polled jobs.
    out.irq_after_edge = irq_o.read();
  }

 private:
#define VALUE_OF(port) std::remove_reference_t<decltype(Vcmac::port)>::data_type
#define DECLARE(port, member) sc_core::sc_signal<VALUE_OF(port)> port;
  VerilatedContext* context_;
  // Cycles are counted by ticks. The shortest period keeps the kernel behind the firmware's time.
  sc_core::sc_clock clock_{"clock", 2, sc_core::SC_PS, 0.5, 2, sc_core::SC_PS};
  Vcmac top_{"top"};
  VALUE_OF(sample_tdata_i) sample_{};
  NARROW(INPUTS, DECLARE) NARROW(OUTPUTS, DECLARE) OTHER_PORTS(DECLARE)
};
using BuiltPins = ClockedPins;
#else
class SteppedPins final : public Pins {
 public:
  explicit SteppedPins(const PinsSettings& settings)
      : settings_(settings), top_(power_up(settings)) {
#if VM_TRACE
    top_.trace(&waveform_, 99);
    waveform_.open(settings.waveform);
#endif
  }
  ~SteppedPins() override {
    top_.final();
#if VM_COVERAGE
    top_.contextp()->coveragep()->write(settings_.coverage);
#endif
  }

  void tick(const InputPins& in, OutputPins& out) override {
#if VM_COVERAGE
    // Nothing before the last reset is compared with the model, so it earns no coverage.
    if (!in.rst_n) {
      top_.eval();
      if (!std::exchange(has_powered_up_, true)) {
        top_.contextp()->coveragep()->write((settings_.coverage + std::string(kAtPowerUp)).c_str());
      }
      top_.contextp()->coveragep()->zero();
    }
#endif
#define DRIVE(port, member) top_.port = in.member;
    IN_USE(INPUTS, DRIVE)
    if (in.sample_tvalid) put_words(top_.sample_tdata_i, in.sample_tdata);
    set_clock(false);
#define SAMPLE(port, member) out.member = top_.port;
    IN_USE(OUTPUTS, SAMPLE)
    if (out.result_tvalid) get_words(top_.result_tdata_o, out.result_tdata);
    if (out.trace_summed) get_words(top_.trace_sums_o, out.trace_sums);
    set_clock(true);
    out.irq_after_edge = top_.irq_o;
    if (!in.rst_n) require_other_buses_low(in.bus);
    if (top_.contextp()->gotError()) throw std::runtime_error("an assertion in the RTL failed");
  }

 private:
  void require_other_buses_low(uint8_t bus) const {
#define ADD_BITS(port, member) bits |= top_.port;
    uint32_t bits = 0;
    if (bus != 0) {
      AXI_OUTPUTS(ADD_BITS)
    }
    if (bus != 1) {
      APB_OUTPUTS(ADD_BITS)
    }
    if (bus != 2) {
      WISHBONE_OUTPUTS(ADD_BITS)
    }
    if (bits != 0) {
      throw std::runtime_error("an output of a bus that the build lacks is not low");
    }
  }

  void set_clock(bool level) {
    top_.clk_i = level;
    top_.eval();
#if VM_TRACE
    if (half_ticks_ / 2 >= settings_.waveform_from && half_ticks_ / 2 < settings_.waveform_until) {
      waveform_.dump(half_ticks_ * settings_.period_ps / 2);
    }
    ++half_ticks_;
#endif
  }

  PinsSettings settings_;
  Vcmac top_;
#if VM_COVERAGE
  bool has_powered_up_ = false;
#endif
#if VM_TRACE
  VerilatedFstC waveform_;
  uint64_t half_ticks_ = 0;
#endif
};
using BuiltPins = SteppedPins;
#endif

}  // namespace
}  // namespace cmacsim::testbench

extern "C" [[gnu::visibility("default")]] cmacsim::testbench::Pins* cmacsim_make_pins(
    const cmacsim::testbench::PinsSettings* settings) {
  return new cmacsim::testbench::BuiltPins(*settings);
}
