#include "tank.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_SUITE(own_plant, Tank)

BOOST_AUTO_TEST_CASE(a_plant_at_fault_is_never_a_mismatch) {
  const std::string reading = "sensors[1] = self->level;";
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"sensors[1] = self->time > 3 ? NAN : self->level;", "\"level\" reads NaN at 3"},
      {"sensors[1] = self->time > 3 ? *(volatile int*)0 : 0;", "sense()"},
      {"if (self->time > 3) abort();" + reading, "sense()"},
      {"if (self->time > 3) exit(0);" + reading, "sense()"},
      {"extern int getpid(void); sensors[1] = getpid() % 1000 / 1e3;", "a second run"},
      {"extern int getpid(void); sensors[1] = self->time > 3 ? getpid() % 1000 / 1e3 : 0;",
       "a second run"}};
  for (const auto& [code, cause] : faults) {
    BOOST_TEST_INFO_SCOPE(code);
    edit("tank.c", reading, code);
    const ToolResult result = cosim({"--no-report"});
    check_outcome(result, 1, {"plant", cause});
    BOOST_TEST(!results().contains("cosim"));
    BOOST_TEST(!exists("cmacsim-out/weights.cmac"));
  }
}

BOOST_AUTO_TEST_CASE(a_library_that_is_no_plant_is_refused) {
  check_outcome(on_model({"control.plant=gone.so"}), 2, {"control.plant", "cannot be loaded"});
  const std::vector<std::array<std::string, 3>> faults = {
      {"cmacsim_get_plant", "another_name", "no cmacsim_get_plant()"},
      {"CMACSIM_PLANT_VERSION", "7", "its version is 7"},
      {".step = step", ".step = 0 ? step : 0", "lacks create(), step() or sense()"},
      {"{\"pump\", \"\", 0, 1}", "{\"pump\", \"\", 0, 1e6}", "use another unit"},
      {".sensors = sensors", ".sensors = 0 ? sensors : 0", "list of signals"}};
  for (const auto& [from, to, cause] : faults) {
    edit("tank.c", from, to);
    check_outcome(on_model(), 2, {cause});
  }
}

BOOST_AUTO_TEST_CASE(its_scenario_also_runs_without_the_firmware) {
  check_outcome(on_model(), 0);
  check_outcome(cmacsim({"run", "tank.toml", "--backend", "tlm"}), 0, {"cmacsim cosim"});
  BOOST_TEST(figure("/speed_up/poll") > 1);
  check_outcome(cmacsim({"cosim", "build/firmware.elf", "--backend", "tlm", "--no-report"}), 1,
                {"control.plant"});
}

BOOST_AUTO_TEST_CASE(latency_and_the_seed_act_on_the_plant) {
  check_outcome(on_model(), 0);
  const std::string motion = read("cmacsim-out/control.csv");
  const double latency = figure("/control/latency/max");
  check_outcome(on_model(), 0);
  BOOST_TEST((read("cmacsim-out/control.csv") == motion));
  check_outcome(on_model({"platform.bus_wait_states=2"}), 0);
  BOOST_TEST(figure("/control/latency/max") > latency);
  BOOST_TEST((read("cmacsim-out/control.csv") != motion));
  check_outcome(on_model({"training.seed=2"}), 0);
  BOOST_TEST((read("cmacsim-out/control.csv") != motion));
}

BOOST_AUTO_TEST_CASE(what_the_firmware_learned_is_saved_and_resumed) {
  edit("main.c", "STEPS = 40", "STEPS = 80");
  check_outcome(on_model(), 0);
  write("levels.csv", "wanted level\n0.49\n");
  const ToolResult predicted = cmacsim({"predict", "cmacsim-out/weights.cmac", "levels.csv"});
  check_outcome(predicted, 0, {"pump"});
  // The tank leaks 0.6 times the root of its level.
  BOOST_CHECK_CLOSE(std::stod(predicted.output.substr(predicted.output.rfind(',') + 1)), 0.42, 5);
  const std::string from_nothing = read("cmacsim-out/control.csv");
  check_outcome(on_model({"training.resume=cmacsim-out/weights.cmac"}), 0);
  BOOST_TEST((read("cmacsim-out/control.csv") != from_nothing));
}

BOOST_AUTO_TEST_CASE(the_built_in_controller_follows_a_motion_of_the_users) {
  write("mass.c", R"(#include <math.h>
#include <stdlib.h>
#include "firmware/cmacsim_plant.h"
static void* create(uint32_t seed) { return calloc(3, sizeof(double)); }
static void step(void* plant, double time, const double* force) {
  double* s = plant;
  for (double span; (span = fmin(1e-3, time - s[2])) > 1e-12; s[2] += span) {
    s[1] += span * (force[0] - 5 * s[0]);
    s[0] += span * s[1];
  }
}
static void sense(void* plant, double* to) { to[0] = ((double*)plant)[0], to[1] = ((double*)plant)[1]; }
static void wanted(uint32_t axis, double t, double m[3]) {
  const double w = 2 * M_PI;
  m[0] = 0.1 * sin(w * t), m[1] = 0.1 * w * cos(w * t), m[2] = -w * w * m[0];
}
const cmacsim_plant* cmacsim_get_plant(void) {
  static const cmacsim_signal sensors[] = {{"x", "m", -1, 1}, {"v", "m/s", -2, 2}}, motor = {"slide", "N", -20, 20};
  static const double kp = 100, kd = 20;
  static const cmacsim_tracking tracking = {1, &kp, &kd, wanted};
  static const cmacsim_plant plant = {CMACSIM_PLANT_VERSION, 200, 2, sensors, 1, &motor, create, free, step, sense, &tracking};
  return &plant;
})");
  check_outcome(shell("cc -shared -fPIC -I" CMACSIM_SOURCE_DIR " mass.c -lm -o mass.so"), 0);
  write("mass.toml", "control.plant = 'mass.so'\nplatform.clock_mhz = 0.3");
  check_outcome(cmacsim({"run", "mass.toml", "--backend", "tlm", "--no-report"}), 0);
  BOOST_TEST(figure("/control/learned/improvement") > 10);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
