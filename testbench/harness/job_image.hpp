// A job laid out in the platform's RAM, where firmware for any processor finds it.
#pragma once

#include "firmware/composite/composite_job.hpp"
#include "platform/ram.hpp"
#include "testbench/harness/job.hpp"

namespace cmacsim::testbench {

class JobImage {
 public:
  // The cmac::TrainAndTestJob is at `address`, and its arrays follow.
  JobImage(const Job& job, uint32_t address);

  uint32_t address() const { return address_; }
  uint32_t bytes() const { return end_ - address_; }
  uint32_t ram_bytes() const { return end_ - cmac::map::kRam; }
  uint32_t outputs() const { return job_.outputs(); }
  uint64_t weight_count() const { return weight_count_; }
  void load(platform::Ram& ram) const;

 private:
  uint32_t allocate(uint64_t bytes);
  void place_networks();

  const Job& job_;
  uint32_t address_;
  uint32_t end_;
  cmac::TrainAndTestJob header_{};
  cmac::CompositeJob composite_{};  // a plain network is its only part
  uint64_t weight_count_ = 0;
};

// One table after another, as the driver takes them.
std::vector<uint16_t> flatten(const std::vector<std::vector<uint16_t>>& tables);

}  // namespace cmacsim::testbench
