// The accelerator's driver: freestanding, with no heap and no exceptions. Every wait is bounded,
// and arguments are checked before anything is written.
//
// A Bus reaches the devices by their offsets:
//   uint32_t read(uint32_t offset);  void write(uint32_t offset, uint32_t value);
//   bool wait_for_interrupt(uint32_t cycles);  // false if none came
//   void pause(uint32_t cycles);
// and, for run_batch():
//   uint32_t read_dma(uint32_t offset);  void write_dma(uint32_t offset, uint32_t value);
//   uint32_t dma_address(const void* memory);
// An export holds a copy of this file, which `#pragma once` would take for another.
#ifndef CMAC_DRIVER_HPP
#define CMAC_DRIVER_HPP

#include <stdint.h>

#include "cmac_registers.hpp"
#include "firmware/memory_map.hpp"

namespace cmac {

enum class [[nodiscard]] Status : uint32_t{
    kOk,
    kNotFound,     // no accelerator with this register map answers
    kBadArgument,  // such as a network that has not been configured
    kDoesNotFit,   // the network or the request needs something that this build lacks
    kQueueFull,    // collect a result first
    kPending,      // submitted commands have not been collected
    kRefused,      // the accelerator reported an error; errors() has the ERRORS register
    kTimeout,
};

constexpr const char* kStatusNames[] = {
    "ok",         "accelerator not found", "bad argument", "does not fit this build",
    "queue full", "results pending",       "refused",      "timed out",
};

struct Network {
  const NetworkRegisters* registers;
  const uint16_t* offsets;     // [input][overlay]
  const uint16_t* thresholds;  // each input's THRESHOLD_COUNT in turn
  const uint16_t* bump;        // WIDTH entries, if SHAPED
};

// Inputs travel two codes to a word.
constexpr uint32_t pack_codes(uint16_t even, uint16_t odd) { return even | uint32_t{odd} << 16; }

template <class Bus>
class Driver {
 public:
  explicit Driver(Bus& bus) : bus_(bus) {}

  // Reads what was built, and resets it. Weights are kept.
  Status open() {
    if (bus_.read(reg::kId) != kIdentity) return Status::kNotFound;
    for (const Parameter& parameter : kParameters) {
      build_.*parameter.member = parameter.field.get(bus_.read(parameter.address));
      // The first generation answers to the same ID, but reports no depths.
      if (build_.*parameter.member < parameter.min) return Status::kNotFound;
    }
    return reset();
  }

  const Build& build() const { return build_; }
  uint32_t errors() const { return errors_; }

  // Abandons all commands and results, and stops using the interrupt.
  Status reset() {
    bus_.write(reg::kControl, field::kControlSoftReset.mask());
    pending_ = 0;
    by_interrupt_ = false;
    const Status status = wait_until_idle();
    for (uint32_t left = build_.result_depth; left != 0; --left) {
      if (field::kStatusResultReady.get(bus_.read(reg::kStatus))) bus_.read(reg::result(0));
    }
    return status;
  }

  void use_interrupt(bool enabled) {
    by_interrupt_ = enabled;
    bus_.write(reg::kIrqEnable,
               field::kIrqEnableResult.put(enabled) | field::kIrqEnableError.put(enabled));
  }

  Status configure(uint32_t number, const Network& network) {
    if (number >= build_.networks) return Status::kDoesNotFit;
    const NetworkRegisters& registers = *network.registers;
    if (registers.input_count > build_.inputs || !fits(number, registers)) {
      return Status::kDoesNotFit;
    }
    if (const Status status = prepare(); status != Status::kOk) return status;
    shapes_[number] = {};
    for_each_register(registers, number, registers.input_count, [&](uint32_t at, uint32_t value) {
      if (decode(build_, at).writable) bus_.write(at, value);
    });
    const uint16_t* thresholds = network.thresholds;
    for (uint32_t i = 0; i < registers.input_count; ++i) {
      write_table(Table::kOffsets, number, i, network.offsets + i * registers.overlay_count,
                  build_.frozen ? 0 : registers.overlay_count);
      write_table(Table::kThresholds, number, i, thresholds, registers.input[i].threshold_count);
      thresholds += registers.input[i].threshold_count;
    }
    write_table(Table::kBump, number, 0, network.bump, registers.shaped ? registers.width : 0);
    bus_.write(reg::enable(number), 1);
    const Status status = check_errors();
    if (status == Status::kOk) {
      shapes_[number] = {static_cast<uint8_t>((registers.input_count + 1) / 2),
                         static_cast<uint8_t>(registers.output_count)};
    }
    return status;
  }

  // `factor` is the value of the RATE register.
  Status set_rate(uint32_t number, uint32_t factor) {
    if (!is_configured(number)) return Status::kBadArgument;
    if (factor > largest(build_.factor_bits())) return Status::kDoesNotFit;
    return write_when_idle(reg::rate(number), factor);
  }

  Status clear_weights() {
    const Status status = write_when_idle(reg::kClear, field::kClearWeights.mask());
    return status == Status::kOk ? wait_until_idle() : status;
  }

  // Weights go by output, then overlay (in the partitioned layout), then address. `last` is false
  // if another network's must follow before they count as loaded.
  template <class Weights>
  Status load_weights(const NetworkRegisters& network, Weights weights, bool last = true) {
    uint32_t next = 0;
    const Status status =
        for_each_weight(network, [&] { bus_.write(reg::kWeightData, weights[next++]); });
    if (status == Status::kOk && last) mark_weights_loaded();
    return status;
  }

  // True from a whole load, or from a mark on weights that were learned here, until they are
  // cleared. A reset clears them unless the build keeps its weights.
  bool weights_loaded() { return bus_.read(reg::kLoaded) != 0; }
  void mark_weights_loaded(bool loaded = true) {
    bus_.write(reg::kLoaded, loaded ? kLoadedMark : 0);
  }

  Status read_weights(const NetworkRegisters& network, int32_t* weights) {
    return for_each_weight(network, [&] { *weights++ = bus_.read(reg::kWeightData); });
  }

  Status clear_counters() { return write_when_idle(reg::kClear, field::kClearCounters.mask()); }

  Status read_counter(Counter counter, uint32_t& value) {
    if (!build_.counters) return Status::kDoesNotFit;
    const Status status = prepare();
    if (status == Status::kOk) value = bus_.read(reg::counter(static_cast<uint32_t>(counter)));
    return status;
  }

  // Each of these three runs one command and waits for its outputs, which are those from before
  // any learning.
  Status recall(uint32_t number, const uint32_t* inputs, int32_t* outputs) {
    return run(Kind::kRecall, number, inputs, nullptr, outputs);
  }
  Status train(uint32_t number, const uint32_t* inputs, const int32_t* targets, int32_t* outputs) {
    return run(Kind::kTrain, number, inputs, targets, outputs);
  }
  Status update(uint32_t number, const uint32_t* inputs, const int32_t* errors, int32_t* outputs) {
    return run(Kind::kUpdate, number, inputs, errors, outputs);
  }

  // Queues a command without waiting for it. collect() gives the results in the same order.
  Status submit(Kind kind, uint32_t number, const uint32_t* inputs, const int32_t* operands) {
    if (!is_configured(number)) return Status::kBadArgument;
    if (pending_ == build_.command_depth + build_.result_depth) return Status::kQueueFull;
    if (pending_ >= build_.command_depth) {
      const Status status = poll(field::kStatusCommandReady, true, kPipelineCycles);
      if (status != Status::kOk) return status;
    }
    send(kind, number, shapes_[number], inputs, operands);
    ++pending_;
    return Status::kOk;
  }

  // `number` is the network of the oldest submitted command.
  Status collect(uint32_t number, int32_t* outputs) {
    if (!is_configured(number) || pending_ == 0) return Status::kBadArgument;
    const Status status = receive(shapes_[number], outputs);
    if (status == Status::kOk) --pending_;
    return status;
  }

  uint32_t sample_words() const { return build_.input_words() + build_.outputs; }

  // Streams `count` commands by DMA. A sample is sample_words() words: the build's input words,
  // then its targets. A result is a word for each of the build's outputs.
  Status run_batch(Kind kind, uint32_t number, const uint32_t* samples, uint32_t count,
                   int32_t* results) {
    if (!is_configured(number)) return Status::kBadArgument;
    if (build_.stream_words == 0) return Status::kDoesNotFit;
    if (pending_ != 0) return Status::kPending;
    bus_.write_dma(map::dma::kSource, bus_.dma_address(samples));
    bus_.write_dma(map::dma::kDestination, bus_.dma_address(results));
    bus_.write_dma(map::dma::kCommand, command(kind, number));
    bus_.write(reg::kStream, 1);
    bus_.write_dma(map::dma::kCount, count);
    // Each result takes a cycle at least, so pausing for those still due never overshoots.
    uint32_t due = count;
    for (uint32_t stuck = 0; due != 0 && stuck < kPipelineCycles;) {
      bus_.pause(due);
      const uint32_t now_due = bus_.read_dma(map::dma::kCount);
      stuck = now_due == due ? stuck + due : 0;
      due = now_due;
    }
    if (due != 0) bus_.write_dma(map::dma::kCount, 0);
    bus_.write(reg::kStream, 0);
    const Status status = check_errors();
    return status == Status::kOk && due != 0 ? Status::kTimeout : status;
  }

 private:
  // Longer than the deepest queue of the slowest commands takes.
  static constexpr uint32_t kPipelineCycles = 1U << 17;

  struct Shape {
    uint8_t input_words;  // 0 until the network is configured
    uint8_t outputs;
  };

  static constexpr uint32_t command(Kind kind, uint32_t number) {
    return field::kCommandKind.put(static_cast<uint32_t>(kind)) |
           field::kCommandNetwork.put(number);
  }

  bool is_configured(uint32_t number) const {
    return number < kMaxNetworks && shapes_[number].input_words != 0;
  }

  // Whether every register can take its value, or in a frozen build already has it.
  bool fits(uint32_t number, const NetworkRegisters& registers) {
    bool all_fit = true;
    for_each_register(registers, number, registers.input_count, [&](uint32_t at, uint32_t value) {
      const Decoded target = decode(build_, at);
      const bool is_fixed = target.readable && !target.writable;
      all_fit = all_fit && (is_fixed ? bus_.read(at) == value : value <= target.max);
    });
    return all_fit;
  }

  void write_table(Table table, uint32_t number, uint32_t input, const uint16_t* entries,
                   uint32_t count) {
    if (count == 0) return;
    bus_.write(reg::kTableSelect, field::kTableSelectTable.put(static_cast<uint32_t>(table)) |
                                      field::kTableSelectNetwork.put(number) |
                                      field::kTableSelectInput.put(input));
    for (; count != 0; --count) bus_.write(reg::kTableData, *entries++);
  }

  template <class Transfer>
  Status for_each_weight(const NetworkRegisters& network, Transfer transfer) {
    const uint32_t regions = build_.shared ? 1 : network.overlay_count;
    const uint32_t rows = (regions + build_.lanes - 1) / build_.lanes;
    if (network.output_count > build_.outputs ||
        network.base + uint64_t{rows} * network.size > build_.words()) {
      return Status::kDoesNotFit;
    }
    if (const Status status = prepare(); status != Status::kOk) return status;
    for (uint32_t output = 0; output < network.output_count; ++output) {
      bus_.write(reg::kWeightOutput, output);
      for (uint32_t region = 0; region < regions; ++region) {
        bus_.write(reg::kWeightBank, region % build_.lanes);
        bus_.write(reg::kWeightAddress, network.base + region / build_.lanes * network.size);
        for (uint32_t left = network.size; left != 0; --left) transfer();
      }
    }
    return check_errors();
  }

  Status run(Kind kind, uint32_t number, const uint32_t* inputs, const int32_t* operands,
             int32_t* outputs) {
    if (!is_configured(number)) return Status::kBadArgument;
    if (pending_ != 0) return Status::kPending;
    send(kind, number, shapes_[number], inputs, operands);
    const Status status = receive(shapes_[number], outputs);
    // A late result must not be taken for the next command's; reset() clears this.
    if (status != Status::kOk) pending_ = 1;
    return status;
  }

// The compiler cannot know that the caller's arrays suit the network's shape.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
  void send(Kind kind, uint32_t number, const Shape& shape, const uint32_t* inputs,
            const int32_t* operands) {
    const uint32_t words = shape.input_words;
    if (__builtin_expect(words == 2, true)) {
      bus_.write(reg::input(1), inputs[1]);
    } else {
      for (uint32_t word = 1; word < words; ++word) bus_.write(reg::input(word), inputs[word]);
    }
    for (uint32_t output = 0; kind != Kind::kRecall && output < shape.outputs; ++output) {
      bus_.write(reg::target(output), operands[output]);
    }
    bus_.write(reg::start(command(kind, number)), inputs[0]);
    // Keeps the compiler from moving work ahead of the start, where it would add to the latency.
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
  }

  Status receive(const Shape& shape, int32_t* outputs) {
    if (by_interrupt_ && !bus_.wait_for_interrupt(kPipelineCycles)) return Status::kTimeout;
    // Output 0 goes last, as reading it removes the result.
    for (uint32_t output = shape.outputs; --output != 0;) {
      outputs[output] = bus_.read(reg::next_result(output));
    }
    const uint32_t first = bus_.read(reg::next_result(0));
    outputs[0] = first;
    // Only a sum of 32 bits can have this value by right.
    return __builtin_expect(first == kNoResult, false) ? check_errors() : Status::kOk;
  }
#pragma GCC diagnostic pop

  // A poll takes three cycles or more, so counting polls as cycles errs on the patient side.
  Status poll(Field flag, bool wanted, uint32_t cycles) {
    const uint32_t watched = flag.mask() | field::kStatusError.mask();
    for (; cycles != 0; --cycles) {
      const uint32_t status = bus_.read(reg::kStatus) & watched;
      if (status != flag.put(!wanted))
        return status == flag.put(wanted) ? Status::kOk : take_errors();
    }
    return Status::kTimeout;
  }

  Status wait_until_idle() {
    return poll(field::kStatusBusy, false, kPipelineCycles + build_.bank_depth);
  }

  Status prepare() { return pending_ != 0 ? Status::kPending : wait_until_idle(); }

  Status write_when_idle(uint32_t offset, uint32_t value) {
    const Status status = prepare();
    if (status == Status::kOk) bus_.write(offset, value);
    return status;
  }

  Status check_errors() {
    return field::kStatusError.get(bus_.read(reg::kStatus)) ? take_errors() : Status::kOk;
  }

  Status take_errors() {
    errors_ = bus_.read(reg::kErrors);
    bus_.write(reg::kErrors, errors_);
    return Status::kRefused;
  }

  Bus& bus_;
  Build build_;
  Shape shapes_[kMaxNetworks] = {};
  uint32_t pending_ = 0;
  uint32_t errors_ = 0;
  bool by_interrupt_ = false;
};

}  // namespace cmac

#endif  // CMAC_DRIVER_HPP
