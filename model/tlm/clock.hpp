// Between SystemC time and cycle numbers. Cycle 0 is the first after reset, and starts at time 0
// unless an origin is set.
#pragma once

#include <cstdint>
#include <systemc>

#include "tlm/trace.hpp"

namespace cmacsim::model {

class Clock {
 public:
  explicit Clock(const sc_core::sc_time& period) : period_(period) {
    if (period == sc_core::SC_ZERO_TIME) {
      SC_REPORT_ERROR(kReportType,
                      "the clock period is 0; give one of at least SystemC's time resolution");
      return;
    }
    exact_cycles_ = (uint64_t{1} << 52) / period.value();
  }

  const sc_core::sc_time& period() const { return period_; }
  // The cycle that starts at time 0.
  void set_origin(Cycle cycle) { origin_ = cycle; }

  // The first cycle that starts at or after `time`.
  Cycle cycle_at(const sc_core::sc_time& time) const {
    return origin_ + (time.value() + period_.value() - 1) / period_.value();
  }

  // The cycle that `time` falls in.
  Cycle cycle_during(const sc_core::sc_time& time) const {
    return origin_ + time.value() / period_.value();
  }

  sc_core::sc_time time_of(Cycle cycle) const {
    cycle -= origin_;
    // The product is inline, where from_value() is a library call; it is exact below 2^52.
    return cycle < exact_cycles_ ? period_ * static_cast<double>(static_cast<int64_t>(cycle))
                                 : late_time_of(cycle);
  }

 private:
  static constexpr const char* kReportType = "/cmacsim/clock";

  sc_core::sc_time late_time_of(Cycle cycle) const {
    // Half of the range is left for the delays that an initiator adds.
    if (cycle > INT64_MAX / period_.value()) {
      SC_REPORT_ERROR(kReportType,
                      "simulated time has run out; set a coarser sc_set_time_resolution()");
    }
    return sc_core::sc_time::from_value(cycle * period_.value());
  }

  sc_core::sc_time period_;
  Cycle exact_cycles_ = 0;
  Cycle origin_ = 0;
};

}  // namespace cmacsim::model
