// The bit-true core on its own, with no SystemC: learns sin(x).
#include <cmath>
#include <cstdio>

#include "core/cmac.hpp"
#include "core/scaling.hpp"

int main() try {
  using namespace cmacsim::core;
  Settings settings;
  settings.inputs = {{256}};
  Cmac cmac(describe(settings), 16);
  const InputEncoder encode({0, 6.3}, settings.inputs[0]);
  const OutputScale scale = OutputScale::fit(0, 1, 16, settings.overlays, 16);

  int32_t result = 0;
  for (int sample = 0; sample < 10000; ++sample) {
    const double x = std::fmod(sample * 3.8936, 6.3);
    const uint16_t code = encode(x);
    const int32_t target = scale.encode(std::sin(x));
    cmac.train(&code, &target, &result);
  }
  const uint16_t code = encode(1.57);
  cmac.recall(&code, &result);
  std::printf("sin(1.57) is about %.2f\n", scale.decode(result));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
