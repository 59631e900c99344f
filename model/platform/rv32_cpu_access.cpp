// The processor's loads and stores that do not simply go to RAM.
#include <algorithm>
#include <array>
#include <cstring>

#include "platform/rv32_cpu.hpp"

namespace cmacsim::platform {
namespace {

bool is_within(uint32_t address, uint32_t base, uint32_t size) { return address - base < size; }

}  // namespace

rv32::Response Rv32Cpu::read(uint32_t address, unsigned size, uint64_t cycle) {
  if (!platform_.ram.contains(address, size)) {
    return access_device({processor_.pc(), address, size, 0, false, false, cycle});
  }
  platform_.accelerator.advance_to(cycle);
  rv32::Response response{cycle};
  std::memcpy(&response.data, platform_.ram.at<uint8_t>(address), size);
  follow_dma(false);
  return response;
}

rv32::Response Rv32Cpu::write(uint32_t address, unsigned size, uint32_t data, uint64_t cycle) {
  if (!platform_.ram.contains(address, size)) {
    return access_device({processor_.pc(), address, size, data, true, false, cycle});
  }
  platform_.accelerator.advance_to(cycle);
  std::memcpy(platform_.ram.at<uint8_t>(address), &data, size);
  follow_dma(false);
  if (probe_ && is_within(address, probe_->address, probe_->size)) {
    note_execution(cycle);
    observer_->on_probe((address - probe_->address) / 4, data, cycle,
                        processor_.end_of_instruction());
  } else if (const auto status = rv32::exit_status(data);
             status && tohost_ && address == tohost_->address) {
    ending_ = Ending{Ending::Kind::kExit, processor_.call_chain(), *status};
    processor_.end_run();
  }
  return {cycle};
}

void Rv32Cpu::prepare_payload(BusAccess& access) {
  payload_.set_command(access.write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
  payload_.set_address(access.address);
  payload_.set_data_ptr(reinterpret_cast<unsigned char*>(&access.data));
  payload_.set_data_length(access.bytes);
  payload_.set_streaming_width(access.bytes);
  payload_.set_byte_enable_ptr(nullptr);
  payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

// AXI4-Lite carries only whole words, so a bridge to it sends the aligned word, with byte strobes.
tlm::tlm_response_status Rv32Cpu::transport_in_word(BusAccess& access) {
  const uint32_t lane = access.address % 4;
  std::array<unsigned char, 4> enables{};
  std::fill_n(enables.begin() + lane, access.bytes, TLM_BYTE_ENABLED);
  BusAccess word = access;
  word.address = access.word_address();
  word.data = access.word_data();
  word.bytes = enables.size();
  prepare_payload(word);
  payload_.set_byte_enable_ptr(enables.data());
  payload_.set_byte_enable_length(enables.size());
  const tlm::tlm_response_status status = send_payload(access);
  access.data = word.data >> 8 * lane;
  return status;
}

tlm::tlm_response_status Rv32Cpu::transport(BusAccess& access) {
  if (access.bytes != 4 && is_in_accelerator(access.address)) return transport_in_word(access);
  prepare_payload(access);
  return send_payload(access);
}

tlm::tlm_response_status Rv32Cpu::send_payload(BusAccess& access) {
  sc_core::sc_time delay = clock_.time_of(access.began) - simcontext()->time_stamp();
  socket_->b_transport(payload_, delay);
  access.ended = std::max(clock_.cycle_at(simcontext()->time_stamp() + delay), access.began + 1);
  access.refused = payload_.is_response_error();
  return payload_.get_response_status();
}

rv32::Response Rv32Cpu::access_device(BusAccess access) {
  note_execution(access.began);
  const tlm::tlm_response_status status = transport(access);
  note(Activity::kOnBus, access.began, access.ended, access.address);
  executing_from_ = access.ended;
  observer_->on_access(access);
  if (!access.write && handler_depth_ == 0) last_read_ = access;
  if (is_within(access.address, cmac::map::kDma, cmac::map::kDeviceSize)) follow_dma(access.write);
  if (follows_lines_) processor_.end_run();

  rv32::Response response{access.ended - 1, access.data};
  if (!access.refused) return response;
  const bool is_unmapped =
      status == tlm::TLM_ADDRESS_ERROR_RESPONSE && !is_in_accelerator(access.address);
  response.error = is_unmapped || settings_.on_refusal != OnRefusal::kIgnore;
  if (!is_unmapped && settings_.on_refusal == OnRefusal::kStop) {
    ending_ = Ending{Ending::Kind::kRefusal, processor_.call_chain(), 0, access};
    read_accelerator_state();
    processor_.end_run();
  }
  return response;
}

// The accelerator is lazy, so the processor must bring it up to date before it touches RAM that the
// DMA is using. This takes its pointer to those ranges away for as long as the transfer lasts.
void Rv32Cpu::follow_dma(bool restarted) {
  const Dma::Transfer* transfer = platform_.dma.transfer();
  if (!restarted && (transfer != nullptr) != dma_routes_.empty()) return;
  for (const rv32::AccessFilter& filter : dma_routes_) processor_.unroute(filter);
  dma_routes_.clear();
  if (transfer == nullptr) return;
  dma_routes_ = {{{transfer->source, transfer->source_bytes}, rv32::Access::kWrite},
                 {{transfer->destination, transfer->destination_bytes}}};
  for (const rv32::AccessFilter& filter : dma_routes_) processor_.route(filter);
}

uint32_t Rv32Cpu::access_afterwards(uint32_t address, std::optional<uint32_t> written) {
  BusAccess access{0,
                   address,
                   4,
                   written.value_or(0),
                   written.has_value(),
                   false,
                   std::max(processor_.cycle(), bus_free_from_)};
  transport(access);
  bus_free_from_ = access.ended;
  return access.data;
}

// Over the bus, as the RTL has no other way in.
void Rv32Cpu::read_accelerator_state() {
  const auto read_register = [this](uint32_t offset) {
    return access_afterwards(cmac::map::kAccelerator + offset);
  };
  if (!ending_) return;
  Ending& ending = *ending_;
  ending.status = read_register(cmac::reg::kStatus);
  ending.errors = read_register(cmac::reg::kErrors);
  ending.irq_enable = read_register(cmac::reg::kIrqEnable);
}

std::optional<uint32_t> Rv32Cpu::peek(uint32_t address) {
  // A device takes the time from the kernel.
  wait(clock_.time_of(processor_.cycle()) - sc_core::sc_time_stamp());
  BusAccess access{0, address, 4};
  prepare_payload(access);
  if (socket_->transport_dbg(payload_) != access.bytes) return std::nullopt;
  return access.data;
}

}  // namespace cmacsim::platform
