/* What the SARSA firmware is told, for C and C++. Fractions have 16 bits, as the plant's have. */
#ifndef CMACSIM_SARSA_JOB_H
#define CMACSIM_SARSA_JOB_H

#include "cmac_registers.h"
#include "firmware/plant_registers.h"

enum { SARSA_MOST_TRACES = 64 };

typedef struct {
  uint32_t episodes;
  uint32_t traces;     /* how many of the latest steps learn; 0 freezes the weights */
  int32_t discount;    /* gamma */
  int32_t trace_decay; /* gamma times lambda */
  uint32_t exploration;
  uint32_t seed;
  uint32_t actuator_count;
  int32_t actions[CMAC_MAX_OUTPUTS][CMACSIM_PLANT_MAX_ACTUATORS];
} sarsa_job;

#endif
