// Between SystemC time and cycle numbers. Cycle 0 is the first after reset, and starts at time 0
// unless an origin is set.
#pragma once

#include <array>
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
    reciprocal_ = UINT64_MAX / period.value();
    for (Cycle cycle = 1; cycle < kPage; ++cycle) in_page_[cycle] = in_page_[cycle - 1] + period;
  }

  const sc_core::sc_time& period() const { return period_; }
  // The cycle that starts at time 0.
  void set_origin(Cycle cycle) { origin_ = cycle; }

  // The first cycle that starts at or after `time`.
  Cycle cycle_at(const sc_core::sc_time& time) const {
    return origin_ + periods_in(time.value() + period_.value() - 1);
  }

  // The cycle that `time` falls in.
  Cycle cycle_during(const sc_core::sc_time& time) const {
    return origin_ + periods_in(time.value());
  }

  sc_core::sc_time time_of(Cycle cycle) const {
    cycle -= origin_;
    if (cycle / kPage != page_) turn_to(cycle / kPage);
    return page_start_ + in_page_[cycle % kPage];
  }

 private:
  // Every access waits for both conversions in turn. So they avoid a division, and making an
  // sc_time from a number, which takes a library call or floating point.
  static constexpr Cycle kPage = 512;
  static constexpr const char* kReportType = "/cmacsim/clock";

  uint64_t periods_in(uint64_t time) const {
    const uint64_t nearly = __uint128_t{time} * reciprocal_ >> 64;
    return nearly + (time - nearly * period_.value() >= period_.value());
  }

  [[gnu::noinline]] void turn_to(Cycle page) const {
    // Half of the range is left for the delays that an initiator adds.
    if (page * kPage > reciprocal_ / 2) {
      SC_REPORT_ERROR(kReportType,
                      "simulated time has run out; set a coarser sc_set_time_resolution()");
    }
    page_ = page;
    page_start_ = sc_core::sc_time::from_value(page * kPage * period_.value());
  }

  sc_core::sc_time period_;
  uint64_t reciprocal_ = 0;
  Cycle origin_ = 0;
  mutable Cycle page_ = 0;
  mutable sc_core::sc_time page_start_;
  std::array<sc_core::sc_time, kPage> in_page_;
};

}  // namespace cmacsim::model
