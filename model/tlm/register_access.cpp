// The model's registers. An access offered in cycle t is judged and read in t + 1, and answered in
// t + 2; what it changes holds from the cycle after the answer.
#include <cstring>

#include "tlm/accelerator_model.hpp"

namespace cmacsim::model {
namespace {

using cmac::Register;
namespace field = cmac::field;

constexpr uint8_t kWholeWord = 0xF;
constexpr uint32_t kDescriptorCheckCycles = 18;

uint32_t identification(const cmac::Build& build, uint32_t address) {
  uint32_t word = address == cmac::reg::kId ? cmac::kIdentity : 0;
  for (const cmac::Parameter& parameter : cmac::kParameters) {
    if (parameter.address == address) word |= parameter.field.put(build.*parameter.member);
  }
  return word;
}

}  // namespace

// The ERRORS bit that an access would set, or 0.
inline uint32_t AcceleratorModel::refusal(const cmac::Decoded& target, const Access& access) {
  if (access.write ? !target.writable || access.strobes != kWholeWord : !target.readable) {
    return field::kErrorsAddress.mask();
  }
  const bool needs_idle = access.write ? target.write_needs_idle : target.read_needs_idle;
  if ((needs_idle && busy()) || (target.name == Register::kCommand && streaming_)) {
    return field::kErrorsBusy.mask();
  }
  if (access.write && access.data > target.max) return field::kErrorsValue.mask();
  switch (target.name) {
    case Register::kCommand:
      if (!is_legal(access.data)) return field::kErrorsCommand.mask();
      return field::kErrorsOverflow.put(pipeline_.full());
    case Register::kResult:
      return field::kErrorsUnderflow.put(result_from_ > now_);
    case Register::kWeightData:
      return field::kErrorsValue.put(!weight_sram_.selection_exists() ||
                                     (access.write && !weight_sram_.fits(access.data)));
    case Register::kTableData:
      return field::kErrorsValue.put(!descriptors_.table_takes(access.data));
    default:
      return 0;
  }
}

inline uint32_t AcceleratorModel::read(const cmac::Decoded& target, uint32_t address) {
  switch (target.name) {
    case Register::kStatus:
      return status();
    case Register::kErrors:
      return errors_;
    case Register::kIrqEnable:
      return irq_enable_;
    case Register::kStream:
      return streaming_;
    case Register::kResult:
      return pipeline_.oldest_result()->trace.results[target.index];
    case Register::kWeightData:
      return weight_sram_.take_selected();
    case Register::kCounter:
      return pipeline_.counter(target.index);
    case Register::kEnable:
      return descriptors_.network(target.network) != nullptr;
    default:
      return address < cmac::reg::kDescriptors ? identification(build(), address)
                                               : descriptors_.read(target, address);
  }
}

void AcceleratorModel::soft_reset(Cycle cycle) {
  pipeline_.drop_queued(cycle);
  errors_ = irq_enable_ = words_received_ = 0;
  streaming_ = false;
}

inline void AcceleratorModel::write(const cmac::Decoded& target, const Access& access,
                                    Cycle cycle) {
  const uint32_t value = access.data;
  switch (target.name) {
    case Register::kControl:
      if (field::kControlSoftReset.get(value)) soft_reset(cycle);
      return;
    case Register::kErrors:
      errors_ &= ~value | (sample_dropped_at_ == cycle ? sample_dropped_for_ : 0);
      return;
    case Register::kIrqEnable:
      irq_enable_ = value;
      return;
    case Register::kStream:
      streaming_ = value;
      streams_in_use_ = true;
      next_beat_from_ = cycle + 1;
      return;
    case Register::kCommand: {
      Pipeline::Command& command = pipeline_.incoming();
      std::memcpy(command.codes, input_words_, sizeof command.codes);
      std::memcpy(command.operands, targets_, sizeof command.operands);
      command.streamed = false;
      return pipeline_.accept(value, cycle);
    }
    case Register::kClear:
      if (field::kClearCounters.get(value)) pipeline_.clear_counters();
      if (field::kClearWeights.get(value)) {
        weight_sram_.clear();
        pipeline_.hold_until(cycle + 1 + build().bank_depth);
      }
      return;
    case Register::kInput:
      input_words_[target.index] = value;
      return;
    case Register::kTarget:
      targets_[target.index] = value;
      return;
    case Register::kWeightBank:
      weight_sram_.selected_bank = value;
      return;
    case Register::kWeightOutput:
      weight_sram_.selected_output = value;
      return;
    case Register::kWeightAddress:
      weight_sram_.selected_address = value;
      return;
    case Register::kWeightData:
      weight_sram_.take_selected() = static_cast<int32_t>(value);
      return;
    case Register::kTableSelect:
      descriptors_.table_select = value;
      return;
    case Register::kTableData:
      return descriptors_.write_table(value);
    case Register::kEnable:
      if (value == 0) descriptors_.disable(target.network);
      return;
    default:
      return descriptors_.write(target, access.address, value);
  }
}

Cycle AcceleratorModel::general_access(Access& access, Cycle executed) {
  const bool is_tabled = access.address % 4 == 0 && access.address / 4 < decoded_.size();
  const cmac::Decoded target =
      is_tabled ? decoded_[access.address / 4] : cmac::decode(build(), access.address);
  uint32_t errors = refusal(target, access);
  Cycle answered = executed + 1;
  if (errors == 0 && !access.write) {
    access.data = read(target, access.address);
    if (target.name == Register::kWeightData) answered += build().sram_latency + 1;
  } else if (errors == 0 && target.name == Register::kEnable && access.data != 0) {
    if (!build().frozen) answered += kDescriptorCheckCycles;
    errors = field::kErrorsValue.put(!descriptors_.enable(target.network));
  }

  advance_to(answered + 1);
  access.refused = errors != 0;
  if (access.refused) {
    raise_error(errors, answered);
  } else if (access.write) {
    write(target, access, answered);
    if (target.name == Register::kInput || target.name == Register::kTarget) return now_;
  } else if (target.name == Register::kResult && target.index == 0) {
    take_result(answered);
  }
  note_change();
  return now_;
}

Cycle AcceleratorModel::access(Access& access, Cycle cycle) {
  const Cycle executed = std::max(cycle, now_) + 1;
  advance_to(executed);
  if (access.address != cmac::reg::kStatus || access.write) return general_access(access, executed);
  // Most accesses are polls.
  access.data = status();
  advance_to(executed + 2);
  return now_;
}

bool AcceleratorModel::peek(uint32_t address, uint32_t& value) {
  const cmac::Decoded target = cmac::decode(build(), address);
  if (target.name == Register::kWeightData || refusal(target, {address, 0, false, 0, false}) != 0) {
    return false;
  }
  value = read(target, address);
  return true;
}

}  // namespace cmacsim::model
