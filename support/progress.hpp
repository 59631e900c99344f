#pragma once

#include <chrono>
#include <functional>
#include <string_view>

namespace cmacsim {

// Told what is being done, and how much of it is over. It may be empty.
using Progress = std::function<void(std::string_view stage, double fraction_done)>;

inline void show(const Progress& progress, std::string_view stage, double fraction_done) {
  if (progress) progress(stage, fraction_done);
}

// A bar on standard error, if that is a terminal. It erases itself when destroyed.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  void show(std::string_view stage, double fraction_done);
  void erase();
  Progress callback() {
    return [this](std::string_view stage, double fraction_done) { show(stage, fraction_done); };
  }

 private:
  std::chrono::steady_clock::time_point drawn_at_;
  bool visible_ = false;
};

}  // namespace cmacsim
