// Random software's way to the platform: through the TLM adapter, or channel by channel.
#pragma once

#include <array>

#include "platform/host_cpu.hpp"
#include "testbench/harness/simulation.hpp"
#include "testbench/random/axi_manager.hpp"
#include "testbench/random/host.hpp"

namespace cmacsim::testbench {

class PlatformHost final : public Host {
 public:
  // With `drives_pins` each access becomes an Exchange, which `manager` plays on the RTL and
  // reports to `events`. On the model `manager` is null.
  PlatformHost(platform::HostCpu& cpu, platform::Platform& platform, bool drives_pins,
               AxiManager* manager, EventWriter* events)
      : cpu_(cpu),
        platform_(platform),
        drives_pins_(drives_pins),
        manager_(manager),
        events_(events),
        record_beat_(platform.dma.on_sample_beat) {
    platform.dma.on_sample_beat = [this](model::Cycle cycle) {
      if (record_beat_) record_beat_(cycle);
      if (next_user) platform_.dma.set_next_user(next_user());
    };
  }
  ~PlatformHost() override { platform_.dma.on_sample_beat = record_beat_; }

  uint32_t access(const model::Access& wanted) override {
    if (!drives_pins_) {
      model::Access access = wanted;
      with_payload(access, cmac::map::kAccelerator,
                   [&](auto& payload) { cpu_.transport(payload); });
      return access.data;
    }
    Exchange exchange = random_exchange(dice_, wanted, platform_.accelerator.build());
    const model::Cycle start = cpu_.cycle();
    cpu_.pause((manager_ ? play_on_pins(exchange, start) : play_on_model(exchange, start)) - start);
    return exchange.wanted().access.data;
  }

  uint32_t read_dma(uint32_t offset) override { return cpu_.read_dma(offset); }
  void write_dma(uint32_t offset, uint32_t value) override { cpu_.write_dma(offset, value); }
  uint32_t* ram() override { return cpu_.at<uint32_t>(cmac::map::kRam); }
  bool wait_for_interrupt(uint32_t cycles) override { return cpu_.wait_for_interrupt(cycles); }
  void pause(uint32_t cycles) override { cpu_.pause(cycles); }
  void reset() override {
    platform_.accelerator.reset(cpu_.cycle());
    cpu_.pause(1);
    port_ = {};
  }
  void set_seed(uint64_t seed) override { dice_ = Dice(seed); }

 private:
  template <class Send>
  static void with_payload(model::Access& access, uint64_t base, Send send) {
    tlm::tlm_generic_payload payload;
    payload.set_command(access.write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
    payload.set_address(base + access.address);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&access.data));
    payload.set_data_length(sizeof access.data);
    payload.set_streaming_width(sizeof access.data);
    std::array<unsigned char, sizeof access.data> enables{};
    if (access.strobes != kAllStrobes) {
      for (size_t byte = 0; byte < enables.size(); ++byte) {
        enables[byte] = access.strobes >> byte & 1 ? TLM_BYTE_ENABLED : TLM_BYTE_DISABLED;
      }
      payload.set_byte_enable_ptr(enables.data());
      payload.set_byte_enable_length(enables.size());
    }
    send(payload);
  }

  model::Cycle play_on_model(Exchange& exchange, model::Cycle start) {
    model::Accelerator& accelerator = platform_.accelerator;
    return port_.serve(exchange, start, [&](model::Access& access, model::Cycle offered) {
      sc_core::sc_time time = accelerator.clock().time_of(offered) - sc_core::sc_time_stamp();
      with_payload(access, 0, [&](auto& payload) {
        accelerator.socket.get_base_interface().b_transport(payload, time);
      });
      return accelerator.clock().cycle_at(sc_core::sc_time_stamp() + time) - 1;
    });
  }

  model::Cycle play_on_pins(Exchange& exchange, model::Cycle cycle) {
    platform_.accelerator.advance_to(cycle);
    manager_->start(exchange, cycle, [this](const model::Access& access, model::Cycle answered) {
      if (events_ != nullptr) put_access(*events_, access, answered);
    });
    while (manager_->busy()) platform_.accelerator.advance_to(++cycle);
    return cycle;
  }

  platform::HostCpu& cpu_;
  platform::Platform& platform_;
  bool drives_pins_;
  AxiManager* manager_;
  EventWriter* events_;
  std::function<void(model::Cycle)> record_beat_;
  PortModel port_;
  Dice dice_{0};
};

}  // namespace cmacsim::testbench
