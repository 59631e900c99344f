#include "tlm/accelerator_model.hpp"

namespace cmacsim::model {

AcceleratorModel::AcceleratorModel(const sc_core::sc_module_name& name, const cmac::Build& build,
                                   const sc_core::sc_time& clock_period,
                                   const core::Descriptor* frozen)
    : Accelerator(name, build, clock_period),
      weight_sram_(build),
      descriptors_(build, weight_sram_.geometry(), frozen),
      pipeline_(build, descriptors_, weight_sram_),
      table_(build) {
  declare_control();
  declare_commands();
  declare_memories();
  for (uint32_t network = 0; network < build.networks; ++network) declare_descriptor(network);
  clear_after_reset();
}

// The weights and the tables are cleared side by side.
void AcceleratorModel::clear_after_reset() {
  const bool has_tables = table_.find(cmac::reg::kTableData).writable;
  pipeline_.hold_until(now_ + std::max(build().keep_weights ? 0 : build().bank_depth,
                                       has_tables ? build().networks << build().table_bits() : 0));
}

void AcceleratorModel::reset(Cycle cycle) {
  finish(std::max(cycle, now_));
  changed_at_ = ++now_;
  if (interrupt()) set_interrupt(false, now_);
  pipeline_.reset();
  descriptors_.reset();
  if (!build().keep_weights) weight_sram_.clear();
  weight_sram_.selected_bank = weight_sram_.selected_output = weight_sram_.selected_address = 0;
  next_event_ = result_from_ = interrupt_falls_at_ = kNever;
  errors_ = irq_enable_ = words_received_ = 0;
  streaming_ = false;
  std::fill(std::begin(inputs_), std::end(inputs_), 0);
  std::fill(std::begin(targets_), std::end(targets_), 0);
  clear_after_reset();
  reschedule();
}

bool AcceleratorModel::is_legal(uint32_t command) {
  return cmac::field::kCommandKind.get(command) <= static_cast<uint32_t>(cmac::Kind::kUpdate) &&
         descriptors_.network(cmac::field::kCommandNetwork.get(command)) != nullptr;
}

void AcceleratorModel::raise_error(uint32_t bits, Cycle cycle) {
  if (errors_ == 0) errors_from_ = cycle + 1;
  errors_ |= bits;
}

const char* AcceleratorModel::cause_of(uint32_t error) {
  return cmac::kErrorCauses[__builtin_ctz(error)];
}

[[gnu::noinline]] void AcceleratorModel::drop_sample(cmac::Field error, Cycle cycle) {
  if (reports_refusals()) report_refusal("a streamed sample", cycle, cause_of(error.mask()));
  raise_error(error.mask(), cycle);
  sample_dropped_at_ = cycle;
  sample_dropped_for_ = error.mask();
  words_received_ = 0;
}

void AcceleratorModel::take_result(Cycle cycle) {
  if (observer() != nullptr) observer()->on_operation(pipeline_.oldest_result()->trace);
  pipeline_.take_result(cycle);
}

// Both stream functions do what falls before now_, and return the cycle of their next transfer.
inline Cycle AcceleratorModel::take_samples() {
  if (!streaming_ || samples.get_interface() == nullptr) return kNever;
  SampleSource& source = *samples.operator->();
  const uint32_t input_words = build().input_words();
  const uint32_t sample_words = input_words + build().outputs;
  const uint32_t beat_words = build().stream_words;
  while (!pipeline_.full()) {
    const SampleBeat& beat = source.next_beat();
    const Cycle cycle = std::max({beat.valid_from, next_beat_from_, pipeline_.room_from()});
    if (cycle >= now_) return cycle;
    next_beat_from_ = cycle + 1;
    const uint32_t* sample = beat.words;
    if (beat_words < sample_words) {
      std::copy_n(beat.words, beat_words, sample_ + words_received_);
      sample = sample_;
    }
    words_received_ += beat_words;
    if (words_received_ >= sample_words) {
      words_received_ = 0;
      if (is_legal(beat.user)) {
        Pipeline::Command& command =
            pipeline_.accept(beat.user, sample, sample + input_words, cycle);
        command.streamed = true;
        command.last = beat.last;
      } else {
        drop_sample(cmac::field::kErrorsCommand, cycle);
      }
    } else if (beat.last) {
      drop_sample(cmac::field::kErrorsPacket, cycle);
    }
    source.beat_taken(cycle);
  }
  return kNever;
}

inline Cycle AcceleratorModel::send_results() {
  if (results.get_interface() == nullptr) return kNever;
  ResultSink& sink = *results.operator->();
  for (const Pipeline::Command* oldest = pipeline_.oldest_result();
       oldest != nullptr && oldest->streamed; oldest = pipeline_.oldest_result()) {
    const Cycle cycle = sink.ready_from(pipeline_.oldest_result_from());
    if (cycle >= now_) return cycle;
    sink.take_result(cycle, oldest->trace.results, oldest->last);
    take_result(cycle);
  }
  return kNever;
}

inline Cycle AcceleratorModel::interrupt_cause_from() const {
  Cycle from = irq_enable_ & cmac::field::kIrqEnableResult.mask() ? result_from_ : kNever;
  if (errors_ != 0 && irq_enable_ & cmac::field::kIrqEnableError.mask()) {
    from = std::min(from, errors_from_);
  }
  return std::max(from, changed_at_);
}

[[gnu::flatten]] void AcceleratorModel::catch_up() {
  Cycle next_work = kNever;
  if (streams_in_use_) {
    // A start makes room for a sample, and a result that leaves makes room for a start.
    uint64_t started = 0;
    do {
      started = pipeline_.started();
      next_work = std::min(take_samples(), send_results());
      next_work = std::min(next_work, pipeline_.start_before(now_));
    } while (started != pipeline_.started());
  } else {
    next_work = pipeline_.start_before(now_);
  }

  const Pipeline::Command* oldest = pipeline_.oldest_result();
  result_from_ = oldest != nullptr && !oldest->streamed ? pipeline_.oldest_result_from() : kNever;
  if (streams_in_use_) streams_in_use_ = streaming_ || oldest != nullptr || pipeline_.busy(now_);
  next_event_ = next_work + 1;

  if (interrupt_falls_at_ <= now_) {
    set_interrupt(false, interrupt_falls_at_);
    interrupt_falls_at_ = kNever;
  }
  if (interrupt()) {
    next_event_ = std::min(next_event_, interrupt_falls_at_);
  } else if (irq_enable_ != 0) {
    const Cycle rises_at = interrupt_cause_from() + 1;
    if (rises_at <= now_) {
      set_interrupt(true, rises_at);
    } else {
      next_event_ = std::min(next_event_, rises_at);
    }
  }
}

// Only an access can take the interrupt's cause away.
void AcceleratorModel::note_change() {
  changed_at_ = now_;
  catch_up();
  if (interrupt() && interrupt_cause_from() > now_) {
    interrupt_falls_at_ = now_ + 1;
    next_event_ = now_ + 1;
  }
}

Cycle AcceleratorModel::next_event_cycle() {
  if (streams_in_use_) catch_up();
  return std::min(next_event_, kNever);
}

void AcceleratorModel::finish(Cycle cycle) {
  advance_to(cycle);
  if (observer() == nullptr) return;
  pipeline_.for_each_result([&](const OperationTrace& operation) {
    if (operation.ended < now_) observer()->on_operation(operation);
  });
}

}  // namespace cmacsim::model
