// The interface of a compiled RTL library, which is the same for every build.
#pragma once

#include <cstdint>

namespace cmacsim::testbench {

// APB's or Wishbone's. Two signals make a request: PSEL and PENABLE, or CYC and STB.
struct BusRequest {
  bool selects, enables, writes;
  uint8_t strobes;
  uint16_t address;
  uint32_t data;
};

struct BusAnswer {
  bool ready, error;  // PREADY and PSLVERR, or ACK and ERR
  uint32_t data;
};

struct InputPins {
  bool rst_n;
  bool awvalid, wvalid, bready, arvalid, rready;
  uint8_t wstrb;
  uint16_t awaddr, araddr;
  uint32_t wdata;
  bool sample_tvalid, sample_tlast, result_tready;
  uint8_t sample_tuser;
  const uint32_t* sample_tdata;  // read only with sample_tvalid
  uint8_t bus;                   // as the parameter; only that bus's pins are driven and sampled
  BusRequest request;
};

// Each wide value is filled in only when its valid signal is high.
struct OutputPins {
  bool awready, wready, bvalid, arready, rvalid;
  bool irq_after_edge;  // a register's output, so the level in the next cycle
  uint8_t bresp, rresp;
  uint32_t rdata;
  bool sample_tready, result_tvalid, result_tlast;
  bool trace_accept, trace_drop, trace_start, trace_summed, trace_end;
  uint8_t trace_command, trace_stalls, trace_progress;
  int32_t result_tdata[8];
  int32_t trace_sums[8];
  BusAnswer answer;
};

class Pins {
 public:
  virtual ~Pins() = default;
  // One clock cycle: drives `in`, samples `out` just before the rising edge, and takes that edge.
  virtual void tick(const InputPins& in, OutputPins& out) = 0;
};

struct PinsSettings {
  const char* waveform;  // null for none
  uint64_t period_ps;
  uint64_t waveform_from;  // the ticks to record
  uint64_t waveform_until;
  int power_up_seed;
  const char* coverage;  // where a library with coverage counters writes them in the end
};

// Added to that name, for the counts as they are after power-up.
constexpr const char* kAtPowerUp = ".start";

using MakePins = Pins* (*)(const PinsSettings*);
constexpr const char* kMakePinsSymbol = "cmacsim_make_pins";

}  // namespace cmacsim::testbench
