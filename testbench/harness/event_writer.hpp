// Sends events from a back end's process to the one that compares them.
#pragma once

#include <array>

#include "support/child_process.hpp"
#include "testbench/harness/event.hpp"

namespace cmacsim::testbench {

class EventWriter {
 public:
  enum MessageKind { kEvents = Message::kFailure + 1, kText };

  explicit EventWriter(const ChildProcess::Send& send) : send_(send) {}
  ~EventWriter() { flush(); }

  void put(EventKind kind, uint64_t cycle, uint32_t value = 0, uint16_t tag = 0,
           uint8_t flags = 0) {
    block_[count_++] = {cycle, value, tag, kind, flags};
    if (count_ == block_.size()) flush();
  }
  void flush() {
    if (count_ == 0) return;
    send_({kEvents, {reinterpret_cast<const char*>(block_.data()), count_ * sizeof(Event)}});
    count_ = 0;
  }
  // These two become the SimulationResult's `failure` and `text`.
  void fail(std::string_view reason) { send_in_turn({Message::kFailure, reason}); }
  void say(std::string_view text) { send_in_turn({kText, text}); }

 private:
  void send_in_turn(const Message& message) {
    flush();
    send_(message);
  }

  const ChildProcess::Send& send_;
  size_t count_ = 0;
  std::array<Event, 4096> block_{};
};

}  // namespace cmacsim::testbench
