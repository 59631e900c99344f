#include "testbench/rtl_backend/bus_bridge.hpp"

#include <stdexcept>

namespace cmacsim::testbench {

BusRequest BusBridge::next_request(const InputPins& in) {
  const bool is_apb = bus_ == cmac::BusKind::kApb;
  const uint32_t noise = noise_();
  const bool write_offered = in.awvalid && in.wvalid;
  if (state_ == State::kRequesting) {
    ++age_;
    request_.enables = true;
    return request_;
  }
  if (state_ == State::kIdle && (write_offered || in.arvalid)) {
    state_ = State::kRequesting;
    age_ = 0;
    // Reads and writes take turns. APB wants no strobes on a read.
    const bool writes = write_offered && !(in.arvalid && request_.writes);
    const uint8_t read_strobes = is_apb ? 0 : 0xF;
    return request_ = {true,
                       !is_apb,
                       writes,
                       writes ? in.wstrb : read_strobes,
                       writes ? in.awaddr : in.araddr,
                       writes ? in.wdata : noise};
  }
  // Another device's transfer, or a Wishbone cycle with no strobe.
  const bool enables = noise & 1;
  return {!is_apb && !enables && (noise & 2) != 0,
          enables,
          (noise & 4) != 0,
          static_cast<uint8_t>(noise >> 3 & 0xF),
          static_cast<uint16_t>(noise >> 7 & 0x1FC),
          noise};
}

void BusBridge::tick(const InputPins& in, OutputPins& out) {
  constexpr uint8_t kSlaveError = 2;
  InputPins pins = in;
  pins.bus = static_cast<uint8_t>(bus_);
  pins.request = in.rst_n ? next_request(in) : BusRequest{};
  pins_->tick(pins, out);
  if (!in.rst_n) {
    state_ = State::kIdle;
    request_ = {};
    return;
  }
  const BusAnswer& answer = out.answer;
  const bool ends = answer.ready || answer.error;
  if (ends && (state_ != State::kRequesting || age_ == 0)) {
    throw std::runtime_error("the bus port answered when it had no request");
  }
  if (answer.error && answer.ready != (bus_ == cmac::BusKind::kApb)) {
    throw std::runtime_error("the bus port gave PSLVERR without PREADY, or ERR with ACK");
  }
  const bool hands_over = state_ == State::kRequesting && age_ == 1;
  if (ends) {
    state_ = State::kResponding;
    answer_ = answer;
  }
  out.awready = out.wready = hands_over && request_.writes;
  out.arready = hands_over && !request_.writes;
  out.bvalid = state_ == State::kResponding && request_.writes;
  out.rvalid = state_ == State::kResponding && !request_.writes;
  out.bresp = out.rresp = answer_.error ? kSlaveError : 0;
  out.rdata = answer_.data;
  if ((out.bvalid && in.bready) || (out.rvalid && in.rready)) state_ = State::kIdle;
}

}  // namespace cmacsim::testbench
