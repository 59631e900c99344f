/* The C template's tank, behind the calls of FMI 2 that a co-simulation makes. 0 is fmi2OK. */
#include <stddef.h>
#include <stdlib.h>

#include "firmware/cmacsim_plant.h"

typedef struct {
  void* tank;
  double values[3];
} instance;

void* fmi2Instantiate(void) {
  instance* self = calloc(1, sizeof *self);
  self->tank = cmacsim_get_plant()->create(1);
  return self;
}

int fmi2GetReal(instance* self, const unsigned* references, size_t count, double* values) {
  cmacsim_get_plant()->sense(self->tank, self->values);
  for (size_t i = 0; i < count; ++i) values[i] = self->values[references[i]];
  return 0;
}

int fmi2SetReal(instance* self, const unsigned* references, size_t count, const double* values) {
  for (size_t i = 0; i < count; ++i) self->values[references[i]] = values[i];
  return 0;
}

int fmi2DoStep(instance* self, double from, double span) {
  cmacsim_get_plant()->step(self->tank, from + span, &self->values[2]);
  return 0;
}

/* The linker makes every other call this one. */
int nothing_to_do(void) { return 0; }
