/* The accelerator's driver, for C99. Link cmac.cpp, which passes each call on to driver.hpp and
 * needs no C++ library. docs/driver.md describes the calls. */
#ifndef CMAC_H
#define CMAC_H

#include <stdbool.h>
#include <stdint.h>

#include "cmac_registers.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  CMAC_OK,
  CMAC_NOT_FOUND,
  CMAC_BAD_ARGUMENT,
  CMAC_DOES_NOT_FIT,
  CMAC_QUEUE_FULL,
  CMAC_PENDING,
  CMAC_REFUSED, /* cmac_errors() has the ERRORS register */
  CMAC_TIMEOUT
} cmac_status;

const char* cmac_status_name(cmac_status status);

/* Where the accelerator is in your system. */
typedef struct {
  uintptr_t base;
  uintptr_t dma_base;                          /* 0 for none */
  bool (*wait_for_interrupt)(uint32_t cycles); /* false if none came; null for no interrupt */
} cmac_port;

/* The driver's state. It must stay where it is from cmac_open() on. */
typedef struct {
  uintptr_t state[64];
} cmac_device;

/* Codes start at 1. Give it a value, even {{0}}, before filling it in. */
typedef union {
  uint16_t codes[CMAC_MAX_INPUTS];
  uint32_t words[CMAC_MAX_INPUTS / 2];
} cmac_inputs;

typedef struct {
  const cmac_network_registers* registers;
  const uint16_t* offsets;    /* [input][overlay] */
  const uint16_t* thresholds; /* each input's in turn */
  const uint16_t* bump;
} cmac_network;

cmac_status cmac_open(cmac_device* device, const cmac_port* port);
cmac_status cmac_reset(cmac_device* device);
uint32_t cmac_errors(cmac_device* device);
cmac_status cmac_use_interrupt(cmac_device* device, bool enabled);
cmac_status cmac_configure(cmac_device* device, uint32_t number, const cmac_network* network);
cmac_status cmac_set_rate(cmac_device* device, uint32_t number, uint32_t factor);

cmac_status cmac_clear_weights(cmac_device* device);
cmac_status cmac_load_weights(cmac_device* device, const cmac_network* network,
                              const int32_t* weights);
cmac_status cmac_read_weights(cmac_device* device, const cmac_network* network, int32_t* weights);
bool cmac_weights_loaded(cmac_device* device);
void cmac_mark_weights_loaded(cmac_device* device, bool loaded);

cmac_status cmac_clear_counters(cmac_device* device);
cmac_status cmac_read_counter(cmac_device* device, cmac_counter counter, uint32_t* value);

/* Each runs one command on network `number`. The outputs are those from before any learning. */
cmac_status cmac_recall(cmac_device* device, uint32_t number, const cmac_inputs* inputs,
                        int32_t* outputs);
cmac_status cmac_train(cmac_device* device, uint32_t number, const cmac_inputs* inputs,
                       const int32_t* targets, int32_t* outputs);
cmac_status cmac_update(cmac_device* device, uint32_t number, const cmac_inputs* inputs,
                        const int32_t* errors, int32_t* outputs);

cmac_status cmac_submit(cmac_device* device, cmac_kind kind, uint32_t number,
                        const cmac_inputs* inputs, const int32_t* operands);
cmac_status cmac_collect(cmac_device* device, uint32_t number, int32_t* outputs);

uint32_t cmac_sample_words(cmac_device* device);
cmac_status cmac_run_batch(cmac_device* device, cmac_kind kind, uint32_t number,
                           const uint32_t* samples, uint32_t count, int32_t* results);

/* Scaling in integers. A value is your own quantity times 2^fraction_bits. */

typedef struct {
  int32_t mantissa;
  uint32_t shift;
} cmac_gain;

typedef struct {
  int32_t fraction_bits;
  int32_t knee; /* unless 0, the next three are on the compressed scale */
  int32_t low;
  int32_t high;
  cmac_gain to_steps;
  uint32_t steps;
  uint32_t wraps;
} cmac_input_scale;

typedef struct {
  int32_t fraction_bits;
  int32_t center;
  cmac_gain to_value;
  cmac_gain to_result;
} cmac_output_scale;

typedef struct {
  uint32_t input_count;
  uint32_t output_count;
  cmac_input_scale inputs[CMAC_MAX_INPUTS];
  cmac_output_scale outputs[CMAC_MAX_OUTPUTS];
} cmac_scaling;

enum { CMAC_COMPRESSED_BITS = 24 }; /* fraction bits of the compressed scale */

/* From a value for each input. */
cmac_inputs cmac_encode(const cmac_scaling* scaling, const int32_t* values);
/* These three saturate. The last is for cmac_update(), and takes a difference of values. */
int32_t cmac_value_of(const cmac_output_scale* scale, int32_t result);
int32_t cmac_target_of(const cmac_output_scale* scale, int32_t value);
int32_t cmac_error_of(const cmac_output_scale* scale, int32_t difference);

/* Put these round a recall, or any other commands, to have cmacsim profile them. Each is one store
 * to RAM, so the same program runs on real hardware. */
extern volatile uint32_t cmacsim_probe[];

static inline void cmac_mark(uint32_t word) {
  __asm__ volatile("" ::: "memory");
  cmacsim_probe[word] = 0;
  __asm__ volatile("" ::: "memory");
}
static inline void cmac_begin_recall(void) { cmac_mark(0); }
static inline void cmac_end_recall(void) { cmac_mark(1); }

#ifdef __cplusplus
}
#endif

#endif
