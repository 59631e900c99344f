// AXI4-Lite traffic that no TLM adapter makes: reads and writes in flight together, with each
// channel keeping its own time.
#pragma once

#include <functional>
#include <vector>

#include "testbench/random/dice.hpp"
#include "tlm/trace.hpp"

namespace cmacsim::testbench {

struct ChannelAccess {
  model::Access access;
  // Idle cycles on each request channel, after the start or the channel's previous handshake.
  uint32_t address_gap;
  uint32_t data_gap;
  uint32_t stall;  // cycles for which the response is kept waiting
};

struct Exchange {
  std::vector<ChannelAccess> writes;
  std::vector<ChannelAccess> reads;
  bool wants_write;
  size_t wanted_index;

  ChannelAccess& wanted() { return (wants_write ? writes : reads)[wanted_index]; }
};

// The access that software wants, among others that it will not notice.
Exchange random_exchange(Dice& dice, const model::Access& wanted, const cmac::Build& build);

// The bus port's rules, which turn an exchange into one access after another for the model. A write
// is offered once it has address and data; if a read is offered too, they take turns.
class PortModel {
 public:
  // Runs an access that is offered in a cycle, and returns the first cycle of its response.
  using Perform = std::function<model::Cycle(model::Access&, model::Cycle)>;

  // Returns the cycle after the last response was taken.
  model::Cycle serve(Exchange& exchange, model::Cycle start, const Perform& perform);

 private:
  bool wrote_last_ = false;
};

}  // namespace cmacsim::testbench
