/* The virtual platform, for firmware in C. printf goes to the UART, and exit ends the simulation.
 */
#ifndef CMACSIM_BOARD_H
#define CMACSIM_BOARD_H

#include "firmware/cmac.h"
#include "firmware/plant_registers.h"
#include "rv32/input.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For cmac_open(). */
extern const cmac_port cmacsim_port;

/* Opens the accelerator, and makes the scenario's network number 0, with its first weights. A
 * composite network gives CMAC_DOES_NOT_FIT: take that from an export. */
cmac_status cmacsim_load_scenario(cmac_device* device);
/* These three need a scenario. With a plant, the scaling's values have its 16 fraction bits. */
const cmac_network* cmacsim_scenario_network(void);
const cmac_scaling* cmacsim_scenario_scaling(void);
const void* cmacsim_application_job(void); /* of a built-in application */

/* The low word of mcycle. */
uint32_t cmacsim_cycles(void);

/* A null handler disables the line. A handler must lower its line before it returns. */
typedef enum {
  CMACSIM_SOFTWARE_LINE = 3,
  CMACSIM_TIMER_LINE = 7,
  CMACSIM_EXTERNAL_LINE = 11
} cmacsim_line;
void cmacsim_set_interrupt_handler(cmacsim_line line, void (*handler)(void));
uint64_t cmacsim_timer_now(void);
void cmacsim_set_timer_deadline(uint64_t cycle);

static inline volatile int32_t* cmacsim_plant_register(uint32_t offset) {
  return (volatile int32_t*)(CMACSIM_PLANT_BASE + offset); /* NOLINT(performance-no-int-to-ptr) */
}
static inline void cmacsim_plant_start(void) { *cmacsim_plant_register(CMACSIM_PLANT_START) = 1; }
/* Sleeps until there is a new sample, latches it, and returns its number. */
uint32_t cmacsim_plant_wait(void);
static inline int32_t cmacsim_plant_sensor(uint32_t n) {
  return cmacsim_plant_register(CMACSIM_PLANT_SENSORS)[n];
}
static inline int32_t cmacsim_plant_reward(void) {
  return *cmacsim_plant_register(CMACSIM_PLANT_REWARD);
}
static inline cmacsim_episode cmacsim_plant_episode(void) {
  return (cmacsim_episode)*cmacsim_plant_register(CMACSIM_PLANT_EPISODE);
}
/* The first `count` actuators take these values, from now on. */
static inline void cmacsim_plant_apply(const int32_t* values, uint32_t count) {
  for (uint32_t n = 0; n < count; ++n)
    cmacsim_plant_register(CMACSIM_PLANT_ACTUATORS)[n] = values[n];
  *cmacsim_plant_register(CMACSIM_PLANT_APPLY) = 1;
}

#ifdef __cplusplus
}
#endif

#endif
