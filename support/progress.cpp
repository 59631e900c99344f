#include "support/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

namespace cmacsim {

void ProgressBar::show(std::string_view stage, double fraction_done) {
  constexpr auto kRedrawEvery = std::chrono::milliseconds(100);
  constexpr int kWidth = 30;
  const auto now = std::chrono::steady_clock::now();
  // A stage's start is always drawn, because it may report nothing more.
  if (fraction_done > 0 && now - drawn_at_ < kRedrawEvery) return;
  drawn_at_ = now;
  if (isatty(STDERR_FILENO) == 0) return;
  const double done = std::clamp(fraction_done, 0.0, 1.0);
  fmt::print(stderr, "\r\033[K{:<24}[{:<{}}] {:3.0f}%", stage,
             std::string(static_cast<size_t>(done * kWidth), '#'), kWidth, 100 * done);
  visible_ = true;
}

void ProgressBar::erase() {
  if (visible_) std::fputs("\r\033[K", stderr);
  visible_ = false;
}

}  // namespace cmacsim
