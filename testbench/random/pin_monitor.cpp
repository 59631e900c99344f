#include "testbench/random/pin_monitor.hpp"

#include <utility>

namespace cmacsim::testbench {

PinMonitor::PinMonitor(std::unique_ptr<Pins> pins, const cmac::Build& build, BinHits& hits)
    : pins_(std::move(pins)), build_(build), hits_(hits) {}

void PinMonitor::tick(const InputPins& in, OutputPins& out) {
  pins_->tick(in, out);
  if (!in.rst_n) return watch_reset();
  ++state_.cycles;
  watch_bus(in, out);
  watch_streams(in, out);
  watch_pipeline(in, out);
  if (out.irq_after_edge != state_.interrupt) hit(BinGroup::kInterrupt, state_.interrupt);
  state_.interrupt = out.irq_after_edge;
}

void PinMonitor::watch_reset() {
  if (std::exchange(discards_, false)) hits_ = {};
  count_parameter_bins(build_, hits_);
  sample(BinGroup::kHardReset, state_.queued != 0, state_.running != 0, state_.results != 0,
         state_.sample_words != 0, state_.request_waits, state_.access_is_open,
         state_.response_waits, state_.interrupt);
  state_ = {};
}

void PinMonitor::watch_bus(const InputPins& in, const OutputPins& out) {
  const bool requests = in.awvalid || in.wvalid || in.arvalid;
  const bool responds = out.bvalid || out.rvalid;
  if (!requests && !responds) return;
  const bool write_offered = in.awvalid && in.wvalid;
  const bool write_begins = write_offered && !(state_.had_address && state_.had_data);
  const bool writes = write_offered && out.awready;
  const bool reads = in.arvalid && out.arready;
  if (writes) state_.access = {in.awaddr, in.wdata, true, in.wstrb, false};
  if (reads) state_.access = {in.araddr, 0, false, 0, false};
  const uint32_t address = state_.access.address;
  const bool takes = writes || reads;
  const bool is_reserved =
      takes && address % 4 == 0 && cmac::decode(build_, address).name == cmac::Register::kReserved;
  sample(BinGroup::kAxiLite, write_begins && state_.had_address, write_begins && state_.had_data,
         write_begins && !state_.had_address && !state_.had_data, reads && write_offered,
         writes && in.arvalid, requests && state_.response_waits, out.bvalid && !in.bready,
         out.rvalid && !in.rready, is_reserved, takes && address % 4 != 0);
  if (takes) state_.taken_at = state_.cycles;
  if (responds && !state_.response_waits) {
    state_.access.refused = (out.bvalid ? out.bresp : out.rresp) != 0;
    if (out.rvalid) state_.access.data = out.rdata;
    watch_access(state_.access);
  }
  state_.had_address = in.awvalid && !writes;
  state_.had_data = in.wvalid && !writes;
  state_.request_waits = requests && !takes;
  state_.access_is_open = takes;
  state_.response_waits = (out.bvalid && !in.bready) || (out.rvalid && !in.rready);
}

void PinMonitor::watch_access(const model::Access& access) {
  constexpr uint8_t kWholeWord = 0xF;
  const cmac::Decoded target = cmac::decode(build_, access.address);
  if (target.name == cmac::Register::kReserved) return;
  hit(BinGroup::kRegister, 2 * (static_cast<size_t>(target.name) - 1) + access.refused);
  if (access.write && target.writable) hit(BinGroup::kStrobes, access.strobes);
  const bool is_idle = state_.queued + state_.running == 0;
  if (target.name == cmac::Register::kEnable && access.write && access.data == 1 &&
      access.strobes == kWholeWord && is_idle && !build_.frozen) {
    hit(BinGroup::kDescriptorCheck, 2 * (state_.hashes[target.network] % 4) + access.refused);
  }
  if (target.name == cmac::Register::kNextResult && !access.write) {
    hit(BinGroup::kWaitingRead, 2 * (state_.cycles > state_.taken_at + 1) + access.refused);
  }
  if (!access.refused) watch_served(access, target);
}

void PinMonitor::watch_served(const model::Access& access, const cmac::Decoded& target) {
  const auto limit = static_cast<int32_t>(1U << (build_.weight_bits - 1));
  const auto value = static_cast<int32_t>(access.data);
  switch (target.name) {
    case cmac::Register::kInput:
      state_.written_codes[target.index] = access.data;
      return;
    case cmac::Register::kStart:
      state_.written_codes[0] = access.data;
      return;
    case cmac::Register::kHash:
      state_.hashes[target.network] = access.data;
      return;
    case cmac::Register::kResult:
    case cmac::Register::kNextResult:
      state_.results -= target.index == 0;
      return;
    case cmac::Register::kCounter:
      if (access.data != 0) hit(BinGroup::kCounter, target.index);
      return;
    case cmac::Register::kWeightData:
      if (!access.write) sample(BinGroup::kWeightRead, value == -limit, value == limit - 1);
      return;
    case cmac::Register::kErrors:
      for (size_t bit = 0; !access.write && bit <= cmac::field::kErrorsPacket.lsb; ++bit) {
        if (access.data >> bit & 1) hit(BinGroup::kError, bit);
      }
      return;
    case cmac::Register::kStream:
      sample(BinGroup::kStream, false, false, false, false, false, false, false,
             access.write && access.data == 0 && state_.sample_words != 0);
      return;
    default:
      return;
  }
}

void PinMonitor::watch_streams(const InputPins& in, const OutputPins& out) {
  const bool within_sample = state_.sample_words != 0;
  bool ends_sample = false;
  bool cuts_sample = false;
  if (in.sample_tvalid && out.sample_tready) {
    for (uint32_t word = 0; word < build_.stream_words; ++word, ++state_.sample_words) {
      if (state_.sample_words >= build_.input_words()) continue;
      state_.streamed_codes[state_.sample_words] = in.sample_tdata[word];
    }
    ends_sample = state_.sample_words >= build_.input_words() + build_.outputs;
    cuts_sample = in.sample_tlast && !ends_sample;
  }
  sample(BinGroup::kStream, in.sample_tvalid && !out.sample_tready && state_.queued != 0,
         within_sample && !in.sample_tvalid && out.sample_tready,
         ends_sample && state_.queued != 0 && in.sample_tuser != state_.last_user,
         ends_sample && !out.trace_accept, out.result_tvalid && !in.result_tready,
         out.result_tvalid && in.result_tready && out.result_tlast, cuts_sample);
  if (out.trace_accept) watch_acceptance(out.trace_command, ends_sample);
  if (ends_sample) state_.last_user = in.sample_tuser;
  if (ends_sample || cuts_sample) state_.sample_words = 0;
}

void PinMonitor::watch_acceptance(uint32_t command, bool streamed) {
  namespace field = cmac::field;
  const Codes& codes = streamed ? state_.streamed_codes : state_.written_codes;
  const uint32_t kind = field::kCommandKind.get(command);
  hit(BinGroup::kCommand, 2 * kind + streamed);
  if (state_.queued + state_.running != 0) {
    const uint32_t pair = 3 * field::kCommandKind.get(state_.last_command) + kind;
    const bool changes_network = field::kCommandNetwork.get(command ^ state_.last_command) != 0;
    hit(BinGroup::kNeighbours, 2 * pair + changes_network);
    if (!changes_network && codes == state_.last_codes) hit(BinGroup::kRepeatedSample, pair);
  }
  state_.last_command = command;
  state_.last_codes = codes;
}

void PinMonitor::watch_pipeline(const InputPins& in, const OutputPins& out) {
  const bool is_idle = state_.queued + state_.running == 0;
  const bool is_full = state_.queued == build_.command_depth;
  const bool has_no_slot = state_.running + state_.results == build_.result_depth;
  const bool result_leaves = out.result_tvalid && in.result_tready;
  sample(BinGroup::kQueues, is_full, has_no_slot, is_full && has_no_slot,
         out.trace_accept && out.trace_start, out.trace_accept && is_idle,
         out.trace_start && result_leaves);
  if (out.trace_summed) {
    const int32_t sum = out.trace_sums[0];
    sample(BinGroup::kResultSign, sum < 0, sum == 0, 0 < sum);
  }
  state_.queued += out.trace_accept - out.trace_start;
  state_.running += out.trace_start - out.trace_end;
  state_.results += out.trace_end - result_leaves;
  if (out.trace_drop) {
    sample(BinGroup::kSoftReset, is_idle, state_.queued != 0, state_.running != 0,
           state_.results != 0, state_.sample_words != 0);
    state_.queued = state_.sample_words = 0;
  }
}

}  // namespace cmacsim::testbench
