#include "reference/method.hpp"

namespace cmacsim::reference {

void Method::recall(Point point, double* results) {
  features_.locate(point);
  for (uint32_t output = 0; output < features_.outputs(); ++output) {
    results[output] = features_.output(&weights_[output * words_per_output_]);
  }
}

void Method::slopes(Point point, double* slopes) {
  double results[cmac::kMaxOutputs];
  recall(point, results);  // which also brings the addressed weights up to date
  for (uint32_t output = 0; output < features_.outputs(); ++output) {
    for (uint32_t input = 0; input < features_.inputs(); ++input) {
      *slopes++ = features_.slope(&weights_[output * words_per_output_], input);
    }
  }
}

}  // namespace cmacsim::reference
