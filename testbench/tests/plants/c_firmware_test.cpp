#include "tank.hpp"

namespace cmacsim::tests {

BOOST_AUTO_TEST_SUITE(c_firmware)

BOOST_FIXTURE_TEST_CASE(stock_start_up_code_and_atomics_work, Tank) {
  write("main.c", R"(#include <stdio.h>
#include "rv32/board.h"
int main(void) {
  volatile uint8_t* uart = (volatile uint8_t*)0x10000000;
  uart[1] = 0, uart[3] = 0x80, uart[0] = 'X', uart[1] = 0, uart[3] = 3, uart[2] = 7, uart[7] = 42;
  if (uart[7] != 42 || uart[3] != 3 || (uart[5] & 0x20) == 0) return 2;
  volatile uint32_t* mtime = (volatile uint32_t*)0x0200bff8;
  mtime[0] = 0, mtime[1] = 5;
  if (cmacsim_timer_now() - (5ULL << 32) > 100) return 3;
  static int count = 40;
  int before;
  __asm__ volatile(".insn r 0x2f, 2, 0, %0, %1, %2" : "=r"(before) : "r"(&count), "r"(2) : "memory");
  printf("from %d to %d\n", before, count);
  __asm__ volatile(".word 0x00107053");  /* fadd.s */
  return 0;
})");
  check_outcome(on_model(), 1, {"the F or D extension", "main.c:13"});
  BOOST_TEST(read("cmacsim-out/uart.txt") == "from 40 to 42\n");
}

BOOST_FIXTURE_TEST_CASE(each_core_and_wait_state_changes_the_cycles, Tank) {
  double fewer = 0;
  Words settings = {"platform.clock_mhz=0.3"};
  for (const char* slower : {"processor.core=ibex", "processor.ram_wait_states=1",
                             "processor.instruction_wait_states=1", "processor.core=picorv32"}) {
    settings.emplace_back(slower);
    check_outcome(on_model(settings), 0);
    BOOST_TEST(figure("/latency/end_to_end/p50") > fewer);
    fewer = figure("/latency/end_to_end/p50");
  }
}

BOOST_FIXTURE_TEST_CASE(the_functions_cycles_add_up_to_the_steps, Tank) {
  check_outcome(cosim({"--backend", "tlm"}), 0, {"Functions"});
  const nlohmann::json profile = results().at("profile");
  double of_functions = 0;
  double of_groups = 0;
  for (const nlohmann::json& function : profile.at("functions")) {
    of_functions += function.at("own").get<double>();
    if (function.at("name") == "main") BOOST_TEST(function.at("in_all") > function.at("own"));
  }
  for (const nlohmann::json& group : profile.at("groups")) of_groups += group.value("mean", 0.0);
  BOOST_CHECK_CLOSE(of_functions, of_groups, 0.01);
  for (const char* file : {"cmacsim-out/perfetto.json", "cmacsim-out/report.html"})
    BOOST_TEST(read(file).find("cmac_encode") != std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(an_exports_integer_scaling_follows_its_doubles, Workspace) {
  write("s.toml", R"([data]
inputs = ["plain", "tiny", "far", "angle", "long"]
targets = ["small", "large"]
[network]
range = [[-3, 5], [0, 1e-6], [1e6, 1.1e6], [0, 360], [-1e4, 1e5]]
wrap = [false, false, false, true, false]
knee = [0, 0, 0, 0, 2]
output_range = [[0, 1e-3], [-5e7, 5e7]]
overlays = 8
weights = 256)");
  check_outcome(cmacsim({"export", "s.toml", "--backend", "tlm", "--out", "out"}), 0);
  write("check.cpp", R"(#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include "out/firmware/network.h"
#include "out/firmware/network.hpp"
int main() {
  const double lows[] = {-3, 0, 1e6, 0, -1e4}, highs[] = {5, 1e-6, 1.1e6, 360, 1e5};
  const cmac_scaling& scaling = cmac_trained_scaling;
  int unequal = 0;
  for (int row = 0; row < 10000; ++row) {
    int32_t values[5];
    for (int i = 0; i < 5; ++i)
      values[i] = ldexp(lows[i] + (highs[i] - lows[i]) * (1.4 * drand48() - 0.2), scaling.inputs[i].fraction_bits);
    const cmac_inputs inputs = cmac_encode(&scaling, values);
    for (int i = 0; i < 5; ++i) {
      const int apart = abs(inputs.codes[i] - cmac::trained::kInputScales[i].encode(ldexp(values[i], -scaling.inputs[i].fraction_bits)));
      if (apart > 1) return printf("input %d, %d codes apart\n", i, apart);
      unequal += apart;
    }
    for (int i = 0; i < 2; ++i) {
      const int32_t result = lrand48() % 200000 - 100000;
      const int32_t value = cmac_value_of(&scaling.outputs[i], result);
      const auto& exact = cmac::trained::kOutputScales[i];
      if (fabs(ldexp(value, -scaling.outputs[i].fraction_bits) - exact.decode(result)) > exact.unit / 2 ||
          cmac_target_of(&scaling.outputs[i], value) != result) return printf("output %d\n", i);
    }
  }
  return unequal > 25 ? printf("%d unequal\n", unequal) : 0;
})");
  check_outcome(shell("g++ -std=c++17 check.cpp out/firmware/{cmac,network}.cpp && ./a.out"), 0);
}

BOOST_FIXTURE_TEST_CASE(an_exports_c_example_runs_on_the_processor, Tank) {
  const std::string scenario = shipped_scenario("composite/hcmac");
  check_outcome(
      cmacsim({"export", scenario, "--backend", "tlm", "--set", "training.epochs=1", "--out", "x"}),
      0);
  edit("CMakeLists.txt", "main.c", "x/firmware/example_in_c.c x/firmware/network.cpp");
  check_outcome(tool({"cmake", "--build", "build"}), 0);
  check_outcome(cmacsim({"cosim", "build/firmware.elf", "--scenario", "x/resolved.toml",
                         "--backend", "tlm", "--no-report"}),
                0);
  BOOST_TEST(figure("/profile/recalls") == 8);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
