/* What a plant's shared library gives cmacsim, in C99. docs/plants.md describes it.
 *
 * Each back end loads the library in a process of its own. The same seed and the same calls must
 * give the same values, so draw random numbers from the seed alone. */
#ifndef CMACSIM_PLANT_H
#define CMACSIM_PLANT_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CMACSIM_PLANT_VERSION 1

/* A sensor's usual range, or the limits of an actuator. Both lie within +-32767. */
typedef struct {
  const char* name;
  const char* unit;
  double low;
  double high;
} cmacsim_signal;

/* For the built-in tracking controller. Actuator n drives axis n, whose position and speed are the
 * sensors 2n and 2n + 1. */
typedef struct {
  double period;    /* of the wanted motion, in seconds */
  const double* kp; /* for each axis, PD gains that keep it stable */
  const double* kd;
  void (*wanted)(uint32_t axis, double time, double position_speed_acceleration[3]);
  void (*set_load)(void* plant, double load); /* may be null */
} cmacsim_tracking;

/* For reinforcement learning, in episodes. */
typedef struct {
  uint32_t action_count;
  const double* actions; /* [action][actuator] */
  double lowest_value;   /* of an action; learning starts from the highest */
  double highest_value;
  void (*restart)(void* plant); /* begins each episode, the first too */
  /* At each sample: gives the reward since the last one, and returns 1 if the episode has ended. */
  int (*judge)(void* plant, double* reward);
} cmacsim_task;

typedef struct {
  uint32_t version;
  double sample_hz; /* unless control.sample_hz says otherwise */
  uint32_t sensor_count;
  const cmacsim_signal* sensors;
  uint32_t actuator_count;
  const cmacsim_signal* actuators;
  void* (*create)(uint32_t seed);
  void (*destroy)(void* plant); /* may be null */
  /* Moves on to `time`, in seconds from the start, with the actuators held at these values. */
  void (*step)(void* plant, double time, const double* actuators);
  void (*sense)(void* plant, double* sensors);
  const cmacsim_tracking* tracking; /* may be null */
  const cmacsim_task* task;         /* may be null */
} cmacsim_plant;

/* The library's one entry point. */
__attribute__((visibility("default"))) const cmacsim_plant* cmacsim_get_plant(void);

#ifdef __cplusplus
}
#endif

#endif
