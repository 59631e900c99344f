/* A plant: a pump fills a tank that leaks faster as it rises, towards a level that changes every
 * few seconds. It runs on your computer, so it may use any library. */
#include <math.h>
#include <stdlib.h>

#include "firmware/cmacsim_plant.h"

typedef struct {
  double time;
  double level;
  double wanted;
  uint32_t random;
} tank;

static void* create(uint32_t seed) {
  tank* self = malloc(sizeof *self);
  if (self != NULL) *self = (tank){0, 0.5, 0.5, seed};
  return self;
}

static void step(void* plant, double time, const double* actuators) {
  tank* self = plant;
  while (self->time < time) {
    const double next = fmin(time, self->time + 0.001);
    self->level =
        fmax(0, self->level + (next - self->time) * 4 * (actuators[0] - 0.6 * sqrt(self->level)));
    if (floor(next / 2) > floor(self->time / 2)) {
      self->random = self->random * 1664525U + 1013904223U;
      self->wanted = 0.2 + 0.6 * self->random / 4294967296.0;
    }
    self->time = next;
  }
}

static void sense(void* plant, double* sensors) {
  const tank* self = plant;
  sensors[0] = self->wanted;
  sensors[1] = self->level;
}

const cmacsim_plant* cmacsim_get_plant(void) {
  static const cmacsim_signal sensors[] = {{"wanted level", "m", 0, 1}, {"level", "m", 0, 1}};
  static const cmacsim_signal actuators[] = {{"pump", "", 0, 1}};
  static const cmacsim_plant plant = {.version = CMACSIM_PLANT_VERSION,
                                      .sample_hz = 50,
                                      .sensor_count = 2,
                                      .sensors = sensors,
                                      .actuator_count = 1,
                                      .actuators = actuators,
                                      .create = create,
                                      .destroy = free,
                                      .step = step,
                                      .sense = sense};
  return &plant;
}
