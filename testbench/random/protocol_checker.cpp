#include "testbench/random/protocol_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace cmacsim::testbench {

inline void ProtocolChecker::require(bool holds, const char* breach) const {
  if (!holds) throw std::runtime_error(fmt::format("in cycle {} {}", past_.cycles, breach));
}

void ProtocolChecker::tick(const InputPins& in, OutputPins& out) {
  constexpr uint8_t kOkay = 0;
  constexpr uint8_t kSlaveError = 2;
  pins_->tick(in, out);
  if (!in.rst_n) {
    past_ = {};
    return;
  }
  const OutputPins& before = past_.out;
  if (out.bvalid) {
    require(past_.write_addresses != 0 && past_.write_data != 0,
            "BVALID was high before a write's address and data had been taken");
    require(out.bresp == kOkay || out.bresp == kSlaveError, "BRESP was neither OKAY nor SLVERR");
  }
  if (out.rvalid) {
    require(past_.read_addresses != 0, "RVALID was high before a read's address had been taken");
    require(out.rresp == kOkay || out.rresp == kSlaveError, "RRESP was neither OKAY nor SLVERR");
  }
  require(!past_.b_waited || (out.bvalid && out.bresp == before.bresp),
          "a write response changed before it was taken");
  require(!past_.r_waited || (out.rvalid && out.rresp == before.rresp && out.rdata == before.rdata),
          "a read response changed before it was taken");
  require(!past_.result_waited ||
              (out.result_tvalid && out.result_tlast == before.result_tlast &&
               std::equal(out.result_tdata, out.result_tdata + outputs_, before.result_tdata)),
          "a streamed result changed before it was taken");

  ++past_.cycles;
  past_.write_addresses += (in.awvalid && out.awready) - (out.bvalid && in.bready);
  past_.write_data += (in.wvalid && out.wready) - (out.bvalid && in.bready);
  past_.read_addresses += (in.arvalid && out.arready) - (out.rvalid && in.rready);
  past_.b_waited = out.bvalid && !in.bready;
  past_.r_waited = out.rvalid && !in.rready;
  past_.result_waited = out.result_tvalid && !in.result_tready;
  if (past_.b_waited || past_.r_waited || past_.result_waited) past_.out = out;
}

}  // namespace cmacsim::testbench
