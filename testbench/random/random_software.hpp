// The actions that a stimulus is made of. Each draws from a seed of its own and works from any
// state, so any subset of a stimulus is a stimulus too.
#pragma once

#include <array>

#include "core/hardware.hpp"
#include "firmware/driver.hpp"
#include "testbench/random/dice.hpp"
#include "testbench/random/host.hpp"
#include "testbench/random/stimulus.hpp"

namespace cmacsim::testbench {

class RandomSoftware {
 public:
  RandomSoftware(Host& host, const core::Design& design, const Stimulus& stimulus);

  // The whole stimulus. Action 0 comes before begin(), as it tries the state after reset.
  void run();
  void begin();
  void act(uint64_t number);
  static const char* action_name(const Stimulus& stimulus, uint64_t number);

 private:
  struct Action {
    const char* name;
    uint32_t mixed_weight;
    uint32_t streams_weight;
    void (RandomSoftware::*run)();
  };
  static const Action& draw_action(const Stimulus& stimulus, uint64_t number, Dice& dice);

  // random_software.cpp
  void end();
  void configure(uint32_t number);
  void drain();
  void forget_weights();
  uint32_t repeats(uint32_t most) { return std::min(dice_.between(1, most), stimulus_.longest); }
  uint32_t any_network() { return dice_.below(networks_.size()); }
  bool status(cmac::Field flag) { return flag.get(host_.read(cmac::reg::kStatus)); }
  void gap() { host_.pause(dice_.percent(70) ? 0 : dice_.below(dice_.pick({3, 12, 60}))); }
  void idle() { host_.pause(dice_.below(1000)); }

  // command_actions.cpp
  uint32_t any_command(uint32_t network);
  uint16_t any_code(const cmac::InputRegisters& input);
  void next_sample(uint32_t network);
  void write_command(uint32_t network);
  void read_result();
  void flood_network(std::optional<uint32_t> network);
  void flood() { flood_network({}); }
  void one_at_a_time();
  void reset_in_flight();

  // stream_actions.cpp
  void start_batch(uint32_t count, uint32_t learning_percent, uint32_t illegal_percent);
  void stop_streaming();
  void short_batch();
  void broken_packets();
  void long_batch();

  // register_actions.cpp
  uint32_t any_register();
  uint32_t value_near(uint32_t value, uint32_t address);
  void write_descriptor(uint32_t number);
  void take_errors();
  void first_steps();
  void try_every_descriptor_bit();
  void stray_access();
  void read_counters();
  void touch_weights();
  void touch_tables();
  void change_rate();
  void clear();
  void warm_reset();
  void reconfigure();
  void damage_descriptor();

  Host& host_;
  const Stimulus& stimulus_;
  const cmac::Build& build_;
  std::vector<core::Descriptor> networks_;        // as last configured
  std::vector<std::vector<uint32_t>> addresses_;  // of each kind of register that the build has
  cmac::Driver<Host> driver_;
  Dice dice_{0};
  std::array<uint32_t, cmac::kMaxInputs / 2 + cmac::kMaxOutputs> sample_{};
};

}  // namespace cmacsim::testbench
