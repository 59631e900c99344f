// cmac.h, on the C++ driver.
#include "firmware/c_device.hpp"
#include "firmware/gain.hpp"

using cmac::driver_of;
using cmac::to_c;

namespace {

static_assert(cmac::map::probe::kRecallBegins == 0 && cmac::map::probe::kRecallEnds == 1);

// Both come from one description, so their members lie alike.
cmac::NetworkRegisters registers_of(const cmac_network* network) {
  return __builtin_bit_cast(cmac::NetworkRegisters, *network->registers);
}

int64_t times(cmac_gain gain, int64_t value) {
  return cmac::Gain{gain.mantissa, gain.shift}.of(value);
}

int64_t rounded_times(cmac_gain gain, int64_t value) {
  return gain.shift == 0 ? times(gain, value)
                         : (times({gain.mantissa, gain.shift - 1}, value) + 1) >> 1;
}

// cmac::compressed() in fixed point.
int32_t compressed(int64_t value, int32_t knee) {
  constexpr int64_t kOne = 1 << CMAC_COMPRESSED_BITS;
  int64_t ratio = kOne + (value < 0 ? -value : value) * kOne / knee;
  int64_t size = 0;
  for (; ratio >= 2 * kOne; ratio /= 2) size += kOne;
  size += static_cast<int32_t>((ratio - kOne) * (5 * kOne - ratio) / kOne) / 3;
  return static_cast<int32_t>(value < 0 ? -size : size);
}

uint16_t code_of(const cmac_input_scale& scale, int32_t value) {
  const auto steps = static_cast<int32_t>(scale.steps);
  if (scale.knee != 0) value = compressed(value, scale.knee);
  if (!scale.wraps && value < scale.low) return 0;
  if (!scale.wraps && value > scale.high) return steps + 1;
  const int32_t step = cmac::limited(times(scale.to_steps, int64_t{value} - scale.low));
  return 1 + (scale.wraps ? (step % steps + steps) % steps : step < steps ? step : steps - 1);
}

}  // namespace

extern "C" {

// The virtual platform's run-time has its own.
[[gnu::weak]] volatile uint32_t cmacsim_probe[cmac::map::probe::kWords];

const char* cmac_status_name(cmac_status status) {
  return status <= CMAC_TIMEOUT ? cmac::kStatusNames[status] : "unknown";
}

cmac_status cmac_open(cmac_device* device, const cmac_port* port) {
  return to_c((new (device) cmac::CDevice(*port))->driver.open());
}

cmac_status cmac_reset(cmac_device* device) { return to_c(driver_of(device).reset()); }
uint32_t cmac_errors(cmac_device* device) { return driver_of(device).errors(); }

cmac_status cmac_use_interrupt(cmac_device* device, bool enabled) {
  if (enabled && cmac::c_device(device).bus.port.wait_for_interrupt == nullptr)
    return CMAC_BAD_ARGUMENT;
  driver_of(device).use_interrupt(enabled);
  return CMAC_OK;
}

cmac_status cmac_configure(cmac_device* device, uint32_t number, const cmac_network* network) {
  const cmac::NetworkRegisters registers = registers_of(network);
  return to_c(driver_of(device).configure(
      number, {&registers, network->offsets, network->thresholds, network->bump}));
}

cmac_status cmac_set_rate(cmac_device* device, uint32_t number, uint32_t factor) {
  return to_c(driver_of(device).set_rate(number, factor));
}

cmac_status cmac_clear_weights(cmac_device* device) {
  return to_c(driver_of(device).clear_weights());
}

cmac_status cmac_load_weights(cmac_device* device, const cmac_network* network,
                              const int32_t* weights) {
  return to_c(driver_of(device).load_weights(registers_of(network), weights));
}

cmac_status cmac_read_weights(cmac_device* device, const cmac_network* network, int32_t* weights) {
  return to_c(driver_of(device).read_weights(registers_of(network), weights));
}

bool cmac_weights_loaded(cmac_device* device) { return driver_of(device).weights_loaded(); }

void cmac_mark_weights_loaded(cmac_device* device, bool loaded) {
  driver_of(device).mark_weights_loaded(loaded);
}

cmac_status cmac_clear_counters(cmac_device* device) {
  return to_c(driver_of(device).clear_counters());
}

cmac_status cmac_read_counter(cmac_device* device, cmac_counter counter, uint32_t* value) {
  return to_c(driver_of(device).read_counter(static_cast<cmac::Counter>(counter), *value));
}

cmac_status cmac_recall(cmac_device* device, uint32_t number, const cmac_inputs* inputs,
                        int32_t* outputs) {
  return to_c(driver_of(device).recall(number, inputs->words, outputs));
}

cmac_status cmac_train(cmac_device* device, uint32_t number, const cmac_inputs* inputs,
                       const int32_t* targets, int32_t* outputs) {
  return to_c(driver_of(device).train(number, inputs->words, targets, outputs));
}

cmac_status cmac_update(cmac_device* device, uint32_t number, const cmac_inputs* inputs,
                        const int32_t* errors, int32_t* outputs) {
  return to_c(driver_of(device).update(number, inputs->words, errors, outputs));
}

cmac_status cmac_submit(cmac_device* device, cmac_kind kind, uint32_t number,
                        const cmac_inputs* inputs, const int32_t* operands) {
  return to_c(
      driver_of(device).submit(static_cast<cmac::Kind>(kind), number, inputs->words, operands));
}

cmac_status cmac_collect(cmac_device* device, uint32_t number, int32_t* outputs) {
  return to_c(driver_of(device).collect(number, outputs));
}

uint32_t cmac_sample_words(cmac_device* device) { return driver_of(device).sample_words(); }

cmac_status cmac_run_batch(cmac_device* device, cmac_kind kind, uint32_t number,
                           const uint32_t* samples, uint32_t count, int32_t* results) {
  if (cmac::c_device(device).bus.port.dma_base == 0) return CMAC_BAD_ARGUMENT;
  return to_c(
      driver_of(device).run_batch(static_cast<cmac::Kind>(kind), number, samples, count, results));
}

cmac_inputs cmac_encode(const cmac_scaling* scaling, const int32_t* values) {
  cmac_inputs inputs = {};
  for (uint32_t i = 0; i < scaling->input_count; ++i)
    inputs.codes[i] = code_of(scaling->inputs[i], values[i]);
  return inputs;
}

int32_t cmac_value_of(const cmac_output_scale* scale, int32_t result) {
  return cmac::limited(scale->center + rounded_times(scale->to_value, result));
}

int32_t cmac_target_of(const cmac_output_scale* scale, int32_t value) {
  return cmac::limited(rounded_times(scale->to_result, int64_t{value} - scale->center));
}

int32_t cmac_error_of(const cmac_output_scale* scale, int32_t difference) {
  return cmac::limited(rounded_times(scale->to_result, difference));
}

}  // extern "C"
