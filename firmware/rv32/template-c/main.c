/* Proportional control of the tank's level, and a network that learns what the pump needs to hold
 * each level. Quantities have 16 fraction bits. */
#include <stdio.h>
#include <stdlib.h>

#include "rv32/board.h"

enum { WANTED, LEVEL };
enum { SAMPLES_IN_STEP = 100, STEPS = 40, GAIN = 3 };

static void check(cmac_status status) {
  if (status == CMAC_OK) return;
  printf("driver: %s\n", cmac_status_name(status));
  exit(1);
}

int main(void) {
  static cmac_device accelerator;
  check(cmacsim_load_scenario(&accelerator));
  const cmac_scaling* scaling = cmacsim_scenario_scaling();
  const cmac_output_scale* pump_scale = &scaling->outputs[0];
  int32_t errors[STEPS] = {0};

  cmacsim_plant_start();
  for (uint32_t sample = 0; sample + 1 < STEPS * SAMPLES_IN_STEP;) {
    sample = cmacsim_plant_wait();
    cmac_begin_recall();
    const int32_t wanted = cmacsim_plant_sensor(WANTED);
    const int32_t error = wanted - cmacsim_plant_sensor(LEVEL);
    const cmac_inputs inputs = cmac_encode(scaling, &wanted);
    int32_t result;
    check(cmac_recall(&accelerator, 0, &inputs, &result));
    const int32_t pump = cmac_value_of(pump_scale, result) + GAIN * error;
    cmacsim_plant_apply(&pump, 1);
    cmac_end_recall();

    /* Once the level has settled, whatever the feedback still adds is the network's error. */
    const int32_t correction = cmac_error_of(pump_scale, GAIN * error);
    if (sample % SAMPLES_IN_STEP > SAMPLES_IN_STEP / 2)
      check(cmac_update(&accelerator, 0, &inputs, &correction, &result));
    if (sample % SAMPLES_IN_STEP == SAMPLES_IN_STEP / 2)
      errors[sample / SAMPLES_IN_STEP % STEPS] = error;
  }
  /* Printing takes longer than a sample, so it waits until now. */
  for (int step = 0; step < STEPS; step += 13)
    printf("step %d: %ld mm off\n", step, labs(errors[step]) * 1000 >> 16);
  return 0;
}
