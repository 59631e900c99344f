#include "testbench/random/axi_manager.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace cmacsim::testbench {

void AxiManager::start(Exchange& exchange, model::Cycle now, OnResponse on_response) {
  constexpr model::Cycle kPatience = 2000;
  exchange_ = &exchange;
  on_response_ = std::move(on_response);
  now_ = now;
  deadline_ = now + kPatience;
  aw_ = w_ = b_ = ar_ = r_ = {};
}

void AxiManager::tick(const InputPins& in, OutputPins& out) {
  const bool plays = busy() && in.rst_n;
  InputPins pins = in;
  const uint64_t noise = noise_.next();
  pins.awaddr = noise;
  pins.araddr = noise >> 16;
  pins.wdata = noise >> 32;
  pins.wstrb = noise_.below(16);
  pins.bready = noise_.percent(50);
  pins.rready = noise_.percent(50);
  if (!in.sample_tvalid) {
    pins.sample_tuser = noise_.below(64);
    pins.sample_tlast = noise_.percent(50);
  }
  if (plays) drive(pins);
  pins_->tick(pins, out);
  if (plays) follow(pins, out);
}

void AxiManager::drive(InputPins& in) const {
  const auto& writes = exchange_->writes;
  const auto& reads = exchange_->reads;
  in.awvalid = aw_.index < writes.size() && aw_.cycles >= writes[aw_.index].address_gap;
  in.wvalid = w_.index < writes.size() && w_.cycles >= writes[w_.index].data_gap;
  in.arvalid = ar_.index < reads.size() && ar_.cycles >= reads[ar_.index].address_gap;
  if (in.awvalid) in.awaddr = writes[aw_.index].access.address;
  if (in.arvalid) in.araddr = reads[ar_.index].access.address;
  if (in.wvalid) {
    in.wdata = writes[w_.index].access.data;
    in.wstrb = writes[w_.index].access.strobes;
  }
  if (b_.index < std::min(aw_.index, w_.index)) in.bready = b_.cycles >= writes[b_.index].stall;
  if (r_.index < ar_.index) in.rready = r_.cycles >= reads[r_.index].stall;
}

// The protocol checker below has made sure that each response has a request.
void AxiManager::follow(const InputPins& in, const OutputPins& out) {
  aw_.step(in.awvalid && out.awready);
  w_.step(in.wvalid && out.wready);
  ar_.step(in.arvalid && out.arready);
  if (out.bvalid) follow_response(b_, exchange_->writes[b_.index], in.bready, out.bresp, 0);
  if (out.rvalid) follow_response(r_, exchange_->reads[r_.index], in.rready, out.rresp, out.rdata);
  if (b_.index == exchange_->writes.size() && r_.index == exchange_->reads.size()) {
    exchange_ = nullptr;
  } else if (++now_ == deadline_) {
    throw std::runtime_error(fmt::format("by cycle {} an access still had no AXI response", now_));
  }
}

void AxiManager::follow_response(Channel& channel, ChannelAccess& answered, bool ready,
                                 uint8_t response, uint32_t data) {
  if (channel.cycles == 0) {
    answered.access.refused = response != 0;
    if (!answered.access.write) answered.access.data = data;
    on_response_(answered.access, now_);
  }
  channel.step(ready);
}

}  // namespace cmacsim::testbench
