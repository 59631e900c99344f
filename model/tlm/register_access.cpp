// The model's registers. An access offered in cycle t is judged and read in t + 1, and answered in
// t + 2; what it changes holds from the cycle after the answer.
#include <fmt/format.h>

#include "tlm/accelerator_model.hpp"

namespace cmacsim::model {

namespace field = cmac::field;
namespace reg = cmac::reg;

void AcceleratorModel::declare_control() {
  table_[reg::kId].read = [] { return cmac::kIdentity; };
  for (const cmac::Parameter& parameter : cmac::kParameters) {
    auto& read = table_[parameter.address].read;
    const uint32_t word = (read ? read() : 0) | parameter.field.put(build().*parameter.member);
    read = [word] { return word; };
  }

  table_[reg::kControl].write = [this](uint32_t value) {
    if (!field::kControlSoftReset.get(value)) return;
    pipeline_.drop_queued(answered());
    errors_ = irq_enable_ = words_received_ = 0;
    streaming_ = false;
  };
  table_[reg::kStatus].read = [this] { return status(); };

  table_[reg::kErrors].read = [this] { return errors_; };
  table_[reg::kErrors].write = [this](uint32_t value) {
    errors_ &= ~value | (sample_dropped_at_ == answered() ? sample_dropped_for_ : 0);
  };

  table_[reg::kIrqEnable].read = [this] { return irq_enable_; };
  table_[reg::kIrqEnable].write = [this](uint32_t value) { irq_enable_ = value; };

  table_[reg::kClear].write = [this](uint32_t value) {
    if (field::kClearCounters.get(value)) pipeline_.clear_counters();
    if (!field::kClearWeights.get(value)) return;
    weight_sram_.clear();
    pipeline_.hold_until(now_ + build().bank_depth);
  };
  for (uint32_t i = 0; i < Pipeline::kCounters; ++i) {
    table_[reg::counter(i)].read = [this, i] { return pipeline_.counter(i); };
  }
}

void AcceleratorModel::declare_commands() {
  table_[reg::kStream].read = [this] { return streaming_; };
  table_[reg::kStream].write = [this](uint32_t value) {
    streaming_ = value;
    streams_in_use_ = true;
    next_beat_from_ = now_;
  };

  for (uint32_t i = 0; i < build().input_words(); ++i) table_[reg::input(i)].latch = &inputs_[i];
  for (uint32_t i = 0; i < build().outputs; ++i) table_[reg::target(i)].latch = &targets_[i];

  const auto check_command = [this](uint32_t command) {
    return is_legal(command) ? field::kErrorsOverflow.put(pipeline_.full())
                             : field::kErrorsCommand.mask();
  };
  const auto accept = [this](uint32_t command) {
    pipeline_.accept(command, inputs_, targets_, answered()).streamed = false;
  };
  table_[reg::kCommand].check = [=](const Access& access) { return check_command(access.data); };
  table_[reg::kCommand].write = accept;
  for (uint32_t command = 0; command <= table_[reg::kCommand].max; ++command) {
    table_[reg::start(command)].check = [=](const Access& access) {
      inputs_[0] = access.data;
      return streaming_ ? field::kErrorsBusy.mask() : check_command(command);
    };
    table_[reg::start(command)].write = [=](uint32_t) { accept(command); };
  }

  for (uint32_t i = 0; i < build().outputs; ++i) {
    for (const uint32_t address : {reg::result(i), reg::next_result(i)}) {
      table_[address].read = [this, i] { return pipeline_.oldest_result()->trace.results[i]; };
      if (i == 0) table_[address].after_read = [this] { take_result(answered()); };
    }
    table_[reg::result(i)].check = [this](auto&) {
      return field::kErrorsUnderflow.put(result_from_ > now_);
    };
    table_[reg::next_result(i)].check = [this](auto&) { return await_result(); };
  }
}

uint32_t AcceleratorModel::await_result() {
  if (result_from_ > now_ && pipeline_.has_commands() && !streaming_ && !pipeline_.is_held(now_)) {
    while (pipeline_.oldest_result() == nullptr) advance_to(next_event_);
    advance_to(pipeline_.oldest_result_from());
  }
  return field::kErrorsUnderflow.put(result_from_ > now_);
}

void AcceleratorModel::declare_memories() {
  table_[reg::kWeightBank].latch = &weight_sram_.selected_bank;
  table_[reg::kWeightOutput].latch = &weight_sram_.selected_output;
  table_[reg::kWeightAddress].latch = &weight_sram_.selected_address;
  table_[reg::kWeightData].check = [this](const Access& access) {
    return field::kErrorsValue.put(!weight_sram_.serves(access));
  };
  table_[reg::kWeightData].read = [this] {
    advance_to(now_ + WeightSram::depth(build()) + 2);
    return weight_sram_.take_selected();
  };
  table_[reg::kWeightData].write = [this](int32_t value) {
    weight_sram_.take_selected() = value;
    weight_sram_.mark = 0;
  };
  table_[reg::kLoaded].latch = &weight_sram_.mark;
  table_[reg::kLoaded].read = [this] {
    return ((weight_sram_.mark ^ cmac::kLoadedMark) & (build().keep_weights ? ~0U : 1)) == 0;
  };

  table_[reg::kTableSelect].latch = &descriptors_.table_select;
  table_[reg::kTableData].check = [this](const Access& access) {
    return field::kErrorsValue.put(!descriptors_.table_takes(access.data));
  };
  table_[reg::kTableData].write = [this](uint32_t value) { descriptors_.write_table(value); };
}

void AcceleratorModel::declare_descriptor(uint32_t n) {
  constexpr uint32_t kCheckCycles = 21;
  const auto declare = [&](uint32_t address, uint32_t& stored) {
    table_[address].read = [&stored] { return stored; };
    table_[address].write = [this, n, &stored, reshapes = table_[address].reshapes](auto value) {
      stored = value;
      reshapes ? descriptors_.disable(n) : descriptors_.tune(n);
    };
  };
  cmac::for_each_register(descriptors_.registers(n), n, build().inputs, declare);

  table_[reg::enable(n)].check = [this, n](const Access& access) {
    if (!access.write || access.data == 0) return 0U;
    if (!build().frozen) advance_to(now_ + kCheckCycles);
    return field::kErrorsValue.put(!descriptors_.enable(n));
  };
  table_[reg::enable(n)].read = [this, n] { return descriptors_.network(n) != nullptr; };
  table_[reg::enable(n)].write = [this, n](uint32_t value) {
    if (value == 0) descriptors_.disable(n);
  };
}

// The ERRORS bit that an access would set, or 0.
inline uint32_t AcceleratorModel::judge(const Register& target, const Access& access) {
  if (access.write ? !target.writable || access.strobes != kAllStrobes : !target.readable) {
    return field::kErrorsAddress.mask();
  }
  const bool needs_idle = access.write ? target.write_needs_idle : target.read_needs_idle;
  if ((needs_idle && busy()) || (streaming_ && target.name == cmac::Register::kCommand)) {
    return field::kErrorsBusy.mask();
  }
  if (access.write && access.data > target.max) return field::kErrorsValue.mask();
  return target.check ? target.check(access) : 0;
}

void AcceleratorModel::refuse(Access& access, uint32_t error) {
  access.refused = true;
  if (!access.write && table_.find(access.address).name == cmac::Register::kNextResult)
    access.data = cmac::kNoResult;
  raise_error(error, answered());
  if (!reports_refusals()) return;
  const auto target = static_cast<size_t>(table_.find(access.address).name);
  report_refusal(fmt::format("the {} of {:#06x} ({})", access.write ? "write" : "read",
                             access.address, cmac::kRegisterNames[target]),
                 answered(), cause_of(error));
}

[[gnu::always_inline]] inline Cycle AcceleratorModel::general_access(Access& access) {
  const Register& target = table_.find(access.address);
  const uint32_t error = judge(target, access);
  if (error == 0 && !access.write) access.data = target.read();
  advance_to(now_ + 2);
  if (error != 0) {
    refuse(access, error);
  } else if (!access.write) {
    if (target.after_read) target.after_read();
  } else if (target.latch != nullptr) {
    *target.latch = access.data;
    return now_;
  } else {
    target.write(access.data);
  }
  note_change();
  return now_;
}

Cycle AcceleratorModel::access(Access& access, Cycle cycle) {
  const Cycle executed = std::max(cycle, now_) + 1;
  advance_to(executed);
  if (access.address != reg::kStatus || access.write) return general_access(access);
  // Most accesses are polls.
  access.data = status();
  advance_to(executed + 2);
  return now_;
}

bool AcceleratorModel::peek(uint32_t address, uint32_t& value) {
  const Register& target = table_.find(address);
  // These take time.
  const bool waits = target.name == cmac::Register::kNextResult && result_from_ > now_;
  if (address == reg::kWeightData || waits || judge(target, {address, 0, false, 0, false}) != 0)
    return false;
  value = target.read();
  return true;
}

}  // namespace cmacsim::model
