/* SARSA(lambda) with greedy choice. The network has an output for each action's value, so one
 * recall gives them all. The traces are the latest steps, each of which takes an update command. */
#include <stdio.h>
#include <stdlib.h>

#include "firmware/sarsa_job.h"
#include "rv32/board.h"

typedef struct {
  cmac_inputs inputs;
  uint32_t action;
} step;

static cmac_device accelerator;
static const sarsa_job* job;
static const cmac_scaling* scaling;
static uint32_t random_state;
static step latest[SARSA_MOST_TRACES];
static uint32_t steps; /* of this episode */

static void check(cmac_status status) {
  if (status == CMAC_OK) return;
  printf("driver: %s\n", cmac_status_name(status));
  exit(1);
}

static uint32_t random_below(uint32_t count) {
  random_state = random_state * 1664525U + 1013904223U;
  return (uint64_t)random_state * count >> 32;
}

/* Rounded, as a bias would push every value one way. */
static int32_t share_of(int32_t value, int32_t fraction) {
  return ((int64_t)value * fraction + (1 << 15)) >> 16;
}

static cmac_inputs sense(void) {
  int32_t sensors[CMAC_MAX_INPUTS];
  for (uint32_t i = 0; i < scaling->input_count; ++i) sensors[i] = cmacsim_plant_sensor(i);
  return cmac_encode(scaling, sensors);
}

static uint32_t choose(const int32_t* results) {
  if (job->exploration != 0 && random_below(1 << 16) < job->exploration)
    return random_below(scaling->output_count);
  uint32_t best = 0;
  for (uint32_t action = 1, ties = 1; action < scaling->output_count; ++action) {
    if (results[action] > results[best]) {
      best = action;
      ties = 1;
    } else if (results[action] == results[best] && random_below(++ties) == 0) {
      best = action;
    }
  }
  return best;
}

static void learn(int32_t surprise) {
  int32_t errors[CMAC_MAX_OUTPUTS] = {0};
  int32_t unused[CMAC_MAX_OUTPUTS];
  int32_t error = cmac_error_of(&scaling->outputs[0], surprise);
  for (uint32_t age = 1; age <= steps && age <= job->traces && error != 0; ++age) {
    const step* earlier = &latest[(steps - age) % SARSA_MOST_TRACES];
    errors[earlier->action] = error;
    check(cmac_update(&accelerator, 0, &earlier->inputs, errors, unused));
    errors[earlier->action] = 0;
    error = share_of(error, job->trace_decay);
  }
}

static void run_episode(void) {
  int32_t results[CMAC_MAX_OUTPUTS];
  int32_t expected = 0; /* of the last step */
  for (steps = 0;; ++steps) {
    cmacsim_plant_wait();
    /* The plant gets its action before the network learns, as every cycle until then delays it. */
    cmac_begin_recall();
    step now = {sense(), 0};
    check(cmac_recall(&accelerator, 0, &now.inputs, results));
    now.action = choose(results);
    cmacsim_plant_apply(job->actions[now.action], job->actuator_count);
    cmac_end_recall();

    const cmacsim_episode episode = cmacsim_plant_episode();
    const int32_t ahead =
        episode == CMACSIM_ENDED ? 0 : cmac_value_of(&scaling->outputs[0], results[now.action]);
    learn(cmacsim_plant_reward() + share_of(ahead, job->discount) - expected);
    if (episode != CMACSIM_RUNNING) return;
    /* Learning may have moved this step's value too. */
    check(cmac_recall(&accelerator, 0, &now.inputs, results));
    expected = cmac_value_of(&scaling->outputs[0], results[now.action]);
    latest[steps % SARSA_MOST_TRACES] = now;
  }
}

int main(void) {
  check(cmacsim_load_scenario(&accelerator));
  job = cmacsim_application_job();
  scaling = cmacsim_scenario_scaling();
  random_state = job->seed;
  cmacsim_plant_start();
  for (uint32_t episode = 0; episode < job->episodes; ++episode) run_episode();
  return 0;
}
