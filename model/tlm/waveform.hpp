// Writes an accelerator's operations and interrupt as a VCD file, at the cycles in which they
// happened, however far the initiator ran ahead of kernel time.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "tlm/accelerator.hpp"

namespace cmacsim::model {

// Make it before the simulation starts, and close() it after Accelerator::finish(). An observer
// that the accelerator already has still hears everything.
class Waveform final : public Observer {
 public:
  // Every call throws std::system_error if a file cannot be written.
  Waveform(const std::string& path, Accelerator& accelerator, const sc_core::sc_time& clock_period);
  // A run that ends in an exception still leaves its waveform.
  ~Waveform() override;

  void on_access(const Access& access, Cycle completed) override {
    if (next_ != nullptr) next_->on_access(access, completed);
  }
  void on_operation(const OperationTrace& operation) override;
  void on_interrupt(bool level, Cycle from) override;
  void close();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  void check(bool works) const;

  std::string path_;
  File file_{std::fopen(path_.c_str(), "w"), std::fclose};
  uint32_t outputs_;
  uint64_t period_;
  Observer* next_;
  // Either kind can come any number of cycles after the other, so both wait on disk to be merged.
  File operations_{std::tmpfile(), std::fclose};
  File edges_{std::tmpfile(), std::fclose};
};

}  // namespace cmacsim::model
