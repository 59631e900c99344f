#include "testbench/random/exchange.hpp"

#include <algorithm>

#include "testbench/random/host.hpp"

namespace cmacsim::testbench {
namespace {

ChannelAccess with_random_timing(Dice& dice, const model::Access& access) {
  const auto delay = [&] { return dice.percent(55) ? 0 : dice.below(dice.pick({3, 3, 3, 12})); };
  return {access, delay(), delay(), delay()};
}

model::Access bystander(Dice& dice, bool write, const cmac::Build& build) {
  namespace reg = cmac::reg;
  const uint32_t address =
      write ? dice.pick({reg::input(dice.below(build.input_words())),
                         reg::target(dice.below(build.outputs))})
            : dice.pick({reg::kStatus, reg::kStatus, reg::kErrors, reg::kId, reg::kBuildShape,
                         reg::rate(dice.below(build.networks))});
  return {address, write ? dice.word() : 0, write, Host::kAllStrobes, false};
}

}  // namespace

Exchange random_exchange(Dice& dice, const model::Access& wanted, const cmac::Build& build) {
  Exchange exchange{{}, {}, wanted.write, 0};
  for (uint32_t left = dice.percent(20) ? dice.between(1, 4) : 0; left != 0; --left) {
    const bool write = dice.percent(40);
    (write ? exchange.writes : exchange.reads)
        .push_back(with_random_timing(dice, bystander(dice, write, build)));
  }
  std::vector<ChannelAccess>& queue = wanted.write ? exchange.writes : exchange.reads;
  exchange.wanted_index = dice.below(queue.size() + 1);
  queue.insert(queue.begin() + exchange.wanted_index, with_random_timing(dice, wanted));
  return exchange;
}

model::Cycle PortModel::serve(Exchange& exchange, model::Cycle start, const Perform& perform) {
  auto write = exchange.writes.begin();
  auto read = exchange.reads.begin();
  model::Cycle port_free = start;
  model::Cycle write_channels_free = start;
  model::Cycle read_channel_free = start;
  while (write != exchange.writes.end() || read != exchange.reads.end()) {
    const model::Cycle write_offered =
        write == exchange.writes.end()
            ? model::kNever
            : write_channels_free + std::max(write->address_gap, write->data_gap);
    const model::Cycle read_offered =
        read == exchange.reads.end() ? model::kNever : read_channel_free + read->address_gap;
    const model::Cycle cycle = std::max(port_free, std::min(write_offered, read_offered));
    wrote_last_ = write_offered <= cycle && (read_offered > cycle || !wrote_last_);
    ChannelAccess& served = wrote_last_ ? *write++ : *read++;
    const model::Cycle handshake = cycle + 1;
    (wrote_last_ ? write_channels_free : read_channel_free) = handshake + 1;
    port_free = perform(served.access, cycle) + served.stall + 1;
  }
  return port_free;
}

}  // namespace cmacsim::testbench
