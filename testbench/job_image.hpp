// A job laid out in the platform's RAM, where firmware for any processor finds it.
#pragma once

#include "firmware/train_and_test.hpp"
#include "platform/ram.hpp"
#include "testbench/job.hpp"

namespace cmacsim::testbench {

class JobImage {
 public:
  // The cmac::TrainAndTestJob is at `address`, and its arrays follow.
  JobImage(const Job& job, uint32_t address);

  uint32_t address() const { return address_; }
  uint32_t bytes() const { return end_ - address_; }
  uint32_t ram_bytes() const { return end_ - cmac::map::kRam; }
  void load(platform::Ram& ram) const;

 private:
  uint32_t allocate(uint64_t bytes);

  const Job& job_;
  uint32_t address_;
  uint32_t end_;
  cmac::TrainAndTestJob header_{};
  std::vector<uint16_t> offsets_;
  std::vector<uint16_t> thresholds_;
};

// One table after another, as the driver takes them.
std::vector<uint16_t> flatten(const std::vector<std::vector<uint16_t>>& tables);

}  // namespace cmacsim::testbench
