// Actions on the registers, descriptors, tables and weights, legal and otherwise.
#include "core/arithmetic.hpp"
#include "testbench/random/random_network.hpp"
#include "testbench/random/random_software.hpp"

namespace cmacsim::testbench {

namespace reg = cmac::reg;
namespace field = cmac::field;

// Each kind of register is as likely as any other, however many of it there are.
uint32_t RandomSoftware::any_register() {
  const std::vector<uint32_t>& addresses = addresses_[dice_.below(addresses_.size())];
  return addresses[dice_.below(addresses.size())];
}

uint32_t RandomSoftware::value_near(uint32_t value, uint32_t address) {
  const uint32_t most = cmac::decode(build_, address).max;
  return dice_.pick({value + 1, value - 1, 0U, most, most + 1, dice_.between(0, most),
                     dice_.between(0, most), value ^ 1U << dice_.below(32)});
}

void RandomSoftware::take_errors() { host_.write(reg::kErrors, host_.read(reg::kErrors)); }

// The registers without the tables.
void RandomSoftware::write_descriptor(uint32_t number) {
  cmac::for_each_register(networks_[number].registers, number, build_.inputs,
                          [&](uint32_t address, uint32_t value) {
                            if (cmac::decode(build_, address).writable) host_.write(address, value);
                          });
  host_.write(reg::enable(number), 1);
}

// Leans on every value that reset should have left, before software has set any.
void RandomSoftware::first_steps() {
  host_.pause(dice_.below(3));
  for (uint32_t left = dice_.below(4); left != 0; --left) {
    host_.write(reg::kCommand, any_command(any_network()));
  }
  for (const std::vector<uint32_t>& addresses : addresses_) {
    host_.read(addresses[dice_.below(addresses.size())]);
  }
  read_counters();
  host_.write(reg::kWeightData, 5);
  host_.read(reg::kWeightData);
  host_.write(reg::kTableData, build_.cell_width - 1);
  const uint32_t network = any_network();
  write_descriptor(network);
  for (const uint32_t kind : {1, 0}) {
    host_.write(reg::kCommand, field::kCommandKind.put(kind) | field::kCommandNetwork.put(network));
  }
  flood_network(network);
  drain();
  if (build_.stream_words != 0) {
    stop_streaming();
    short_batch();
  }
  try_every_descriptor_bit();
}

// It leaves the networks disabled, for begin() to configure.
void RandomSoftware::try_every_descriptor_bit() {
  for (const std::vector<uint32_t>& addresses : addresses_) {
    for (const uint32_t address : addresses) {
      const cmac::Decoded target = cmac::decode(build_, address);
      if (address < reg::kDescriptors || target.name == cmac::Register::kEnable) continue;
      for (const uint32_t value : {target.max, target.max - 1, 0U}) {
        host_.write(address, value);
        host_.read(address);
      }
    }
  }
}

// Any access to a register, or to an address one bit away, at a quiet or a busy time.
void RandomSoftware::stray_access() {
  std::vector<bool> touched(networks_.size());
  if (dice_.percent(50)) drain();
  for (uint32_t left = repeats(10); left != 0; --left) {
    if (dice_.percent(25)) host_.write(reg::kCommand, any_command(any_network()));
    const uint32_t address =
        dice_.pick({any_register(), any_register(), any_register() ^ 1U << dice_.below(16),
                    dice_.below(1 << dice_.pick({8, 16}))});
    const cmac::Decoded target = cmac::decode(build_, address);
    const bool write = dice_.percent(55);
    const uint32_t data = write ? value_near(dice_.below(2), address) : 0;
    const uint8_t strobes = write && dice_.percent(12) ? dice_.below(16) : Host::kAllStrobes;
    host_.access({address, data, write, strobes, false});
    if (dice_.percent(70)) take_errors();
    if (!write || !target.writable) continue;
    if (target.readable) host_.read(address);
    if (target.name == cmac::Register::kStream) stop_streaming();
    if (target.name == cmac::Register::kTableData) touched.assign(touched.size(), true);
    if (address >= reg::kDescriptors && target.network < touched.size()) {
      host_.read(reg::enable(target.network));
      touched[target.network] = true;
    }
  }
  for (uint32_t number = 0; number < touched.size(); ++number) {
    if (!touched[number]) continue;
    drain();
    write_descriptor(number);
  }
}

void RandomSoftware::read_counters() {
  drain();
  for (uint32_t counter = 0; counter < 8; ++counter) host_.read(reg::counter(counter));
}

void RandomSoftware::touch_weights() {
  if (dice_.percent(85)) drain();
  const uint32_t address = build_.words() - 1 - dice_.below(dice_.pick({4U, build_.words()}));
  if (dice_.percent(80)) host_.write(reg::kWeightBank, dice_.below(build_.lanes));
  if (dice_.percent(80)) host_.write(reg::kWeightOutput, dice_.below(build_.outputs));
  if (dice_.percent(80)) host_.write(reg::kWeightAddress, address);
  const int32_t top = (1 << (build_.weight_bits - 1)) - 1;
  const uint32_t count = repeats(12);
  for (uint32_t left = count; left != 0; --left) {
    const int32_t any = static_cast<int32_t>(dice_.word()) >> dice_.below(32);
    if (dice_.percent(30)) {
      host_.read(reg::kWeightData);
    } else {
      host_.write(reg::kWeightData, dice_.pick({top, top + 1, -top - 1, -top - 2, any, any}));
    }
  }
  host_.write(reg::kWeightAddress, address);
  for (uint32_t left = count; left != 0; --left) host_.read(reg::kWeightData);
}

// Entries round the ends of the tables. Those that are taken stay until the network is replaced.
void RandomSoftware::touch_tables() {
  drain();
  const uint32_t network = dice_.percent(90) ? any_network() : dice_.below(cmac::kMaxNetworks);
  const uint32_t input = dice_.percent(85) ? dice_.below(build_.inputs)
                                           : dice_.pick({build_.inputs % 16, dice_.below(16)});
  const uint32_t end =
      dice_.pick({build_.overlays, build_.cell_width, cmac::largest(build_.threshold_bits)});
  const uint32_t index = dice_.pick({dice_.between(0, end), end - dice_.below(4), dice_.word()});
  host_.write(reg::kTableSelect, field::kTableSelectTable.put(dice_.pick({0, 0, 1, 1, 2, 2, 3})) |
                                     field::kTableSelectNetwork.put(network) |
                                     field::kTableSelectInput.put(input) |
                                     field::kTableSelectIndex.get(index));
  for (uint32_t left = repeats(8); left != 0; --left) {
    host_.write(
        reg::kTableData,
        dice_.pick<uint32_t>({dice_.edgy(0, build_.cell_width), dice_.below(build_.cell_width),
                              core::kBumpOne + dice_.below(2), dice_.below(1 << 17)}));
  }
  host_.read(reg::enable(any_network()));
  if (network >= networks_.size()) return;
  host_.read(reg::enable(network));
  host_.write(reg::enable(network), 1);
  flood_network(network);
}

void RandomSoftware::change_rate() {
  if (dice_.percent(85)) drain();
  const uint32_t network = any_network();
  const uint32_t address =
      dice_.pick({reg::rate(network), reg::smoothing_gain(network), reg::smoothing_decay(network)});
  const uint32_t mantissa = dice_.edgy(0, cmac::largest(build_.factor_bits() - 6));
  host_.write(address, mantissa << 6 | dice_.below(dice_.pick({4, 20, 64})));
  flood_network(network);
  drain();
  write_descriptor(network);
}

void RandomSoftware::clear() {
  drain();
  // A deep memory takes long to clear.
  const bool with_weights = dice_.percent(build_.bank_depth > 1024 ? 10 : 40);
  host_.write(reg::kClear, with_weights ? dice_.pick({1, 3}) : dice_.pick({0, 2, 2}));
  if (dice_.percent(70)) return flood();
  // Faulty RTL may stay busy for ever.
  for (uint32_t left = build_.bank_depth; left != 0 && status(field::kStatusBusy); --left) {
    host_.read(reg::kWeightData);
  }
  host_.read(reg::kWeightData);
}

// With commands stopped, as weights that are being written back at a reset are left as they fall.
void RandomSoftware::warm_reset() {
  if (build_.bank_depth > 1024 && !build_.keep_weights) return;  // it would take long to clear
  drain();
  if (dice_.percent(70))
    host_.write(reg::kLoaded, cmac::kLoadedMark ^ dice_.pick({0U, 0U, 1U << dice_.below(32)}));
  host_.read(reg::kLoaded);
  if (dice_.percent(30)) host_.write(reg::kWeightData, 1);
  gap();
  host_.pause(build_.sram_stages);
  host_.reset();
  // One of these may come in the very cycle after the tables have been cleared.
  for (uint32_t left = dice_.pick({0, 500}); left != 0 && status(field::kStatusBusy); --left) {
    host_.write(reg::kTableData, 0);
  }
  for (const uint32_t address : {reg::kWeightData, reg::kLoaded, reg::kStatus, any_register()})
    host_.read(address);
  begin();
  flood();
}

void RandomSoftware::reconfigure() {
  drain();
  const uint32_t number = any_network();
  if (build_.frozen) {
    retune_at_random(dice_, build_, networks_[number]);
  } else {
    networks_[number] = random_network(dice_, build_);
  }
  configure(number);
  flood_network(number);
}

// Whatever passes the check is then used, to show that it is safe and the same on both sides.
void RandomSoftware::damage_descriptor() {
  const uint32_t number = any_network();
  const cmac::NetworkRegisters& network = networks_[number].registers;
  std::vector<std::pair<uint32_t, uint32_t>> registers;
  cmac::for_each_register(network, number, build_.inputs, [&](uint32_t address, uint32_t value) {
    if (cmac::decode(build_, address).readable) registers.emplace_back(address, value);
  });
  for (uint32_t round = repeats(4); round != 0; --round) {
    drain();
    for (uint32_t left = dice_.pick({1, 1, 1, 2, 5}); left != 0; --left) {
      const auto [address, value] =
          registers[dice_.below(std::min<size_t>(registers.size(), dice_.pick({10, 200})))];
      host_.read(address);
      host_.write(address, dice_.pick({value + 1, network.size, value_near(value, address),
                                       value_near(value, address)}));
    }
    // Regions so large that their total wraps round to nothing.
    if (dice_.percent(15)) {
      host_.write(reg::size(number), 1U << (build_.address_bits() - dice_.below(2)));
      host_.write(reg::overlay_count(number), build_.lanes << dice_.below(7));
    }
    host_.read(reg::enable(number));
    host_.write(reg::enable(number), dice_.percent(92));
    if (host_.read(reg::enable(number)) != 0 || dice_.percent(20)) flood_network(number);
    drain();
    write_descriptor(number);
  }
}

}  // namespace cmacsim::testbench
