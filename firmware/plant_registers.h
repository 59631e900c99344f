/* The peripheral that a plant is to firmware, for C and C++. Quantities are signed, in the plant's
 * units, with 16 fraction bits. */
#ifndef CMACSIM_PLANT_REGISTERS_H
#define CMACSIM_PLANT_REGISTERS_H

enum {
  CMACSIM_PLANT_BASE = 0x50000000,
  CMACSIM_PLANT_FRACTION_BITS = 16,
  CMACSIM_PLANT_MAX_SENSORS = 32,
  CMACSIM_PLANT_MAX_ACTUATORS = 8,

  CMACSIM_PLANT_START = 0x00,    /* write: the first sample is taken now */
  CMACSIM_PLANT_SAMPLE = 0x04,   /* read: the newest sample's number; latches it, lowers the line */
  CMACSIM_PLANT_APPLY = 0x08,    /* write: the actuators take their new values */
  CMACSIM_PLANT_REWARD = 0x0C,   /* read: since the sample that was latched before */
  CMACSIM_PLANT_EPISODE = 0x10,  /* read: a cmacsim_episode */
  CMACSIM_PLANT_SENSORS = 0x100, /* read: a word for each */
  CMACSIM_PLANT_ACTUATORS = 0x200 /* write: a word for each */
};

/* The sample after one that is not RUNNING begins a new episode. */
typedef enum { CMACSIM_RUNNING, CMACSIM_ENDED, CMACSIM_CUT_OFF } cmacsim_episode;

#endif
