// Events through a pipe, from a back end's process to the one that compares them.
#pragma once

#include <sys/types.h>

#include <array>
#include <functional>
#include <string>

#include "testbench/harness/event.hpp"

namespace cmacsim::testbench {

constexpr size_t kEventsInBlock = 1024;

class EventWriter {
 public:
  explicit EventWriter(int pipe) : pipe_(pipe) {}

  void put(EventKind kind, uint64_t cycle, uint32_t value = 0, uint16_t tag = 0,
           uint8_t flags = 0) {
    block_[count_++] = {cycle, value, tag, kind, flags};
    if (count_ == block_.size()) flush();
  }
  void fail(const std::string& reason);
  void flush();

 private:
  int pipe_;
  size_t count_ = 0;
  std::array<Event, kEventsInBlock> block_{};
};

// A forked process and the events that it writes. It dies with this object, and with its parent.
class EventProcess {
 public:
  explicit EventProcess(const std::function<void(EventWriter&)>& work);
  EventProcess(const EventProcess&) = delete;
  EventProcess& operator=(const EventProcess&) = delete;
  ~EventProcess();

  // The next events, which stay valid until the next call. None at the end.
  std::pair<const Event*, size_t> read();

 private:
  pid_t process_;
  int pipe_;
  std::array<Event, kEventsInBlock> block_{};
};

}  // namespace cmacsim::testbench
