// Registers and their handlers, by address. Whether a register exists, its direction, its range and
// whether it needs an idle accelerator come from rtl/registers.toml.
#pragma once

#include <functional>
#include <vector>

#include "tlm/trace.hpp"

namespace cmacsim::model {

struct Register : cmac::Decoded {
  // Called as the access is judged. One that needs more cycles advances time.
  std::function<uint32_t(const Access&)> check{};  // gives the ERRORS bit that refuses it, or 0
  std::function<uint32_t()> read{};
  // Called once it has been answered.
  std::function<void()> after_read{};
  std::function<void(uint32_t)> write{};
  uint32_t* latch = nullptr;  // in place of `write`, where the value is only kept
};

class RegisterTable {
 public:
  explicit RegisterTable(const cmac::Build& build) : build_(build) {}

  Register& operator[](uint32_t address) {
    uint16_t& place = places_.at(address / 4);
    if (place == 0) {
      place = registers_.size();
      registers_.push_back({cmac::decode(build_, address)});
    }
    return registers_[place];
  }

  const Register& find(uint32_t address) const {
    return registers_[address % 4 == 0 && address / 4 < places_.size() ? places_[address / 4] : 0];
  }

 private:
  cmac::Build build_;
  std::vector<Register> registers_{1};  // the first stands for every reserved address
  std::array<uint16_t, cmac::reg::enable(cmac::kMaxNetworks) / 4> places_{};
};

}  // namespace cmacsim::model
