// Between SystemC time and cycle numbers. Cycle 0 is the first after reset, and starts at time 0.
#pragma once

#include <cstdint>
#include <systemc>

#include "tlm/trace.hpp"

namespace cmacsim::model {

class Clock {
 public:
  explicit Clock(const sc_core::sc_time& period) : period_(period) {}

  // The first cycle that starts at or after `time`.
  Cycle cycle_at(const sc_core::sc_time& time) const {
    return (time.value() + period_.value() - 1) / period_.value();
  }

  sc_core::sc_time time_of(Cycle cycle) const {
    // The product is inline, where from_value() is a library call; it is exact below 2^52.
    const uint64_t ticks = cycle * period_.value();
    return ticks >> 52 == 0 ? period_ * static_cast<double>(static_cast<int64_t>(cycle))
                            : sc_core::sc_time::from_value(ticks);
  }

 private:
  sc_core::sc_time period_;
};

}  // namespace cmacsim::model
