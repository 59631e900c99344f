// A forked process, and the messages that it sends to its parent.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cmacsim {

struct Message {
  static constexpr int kFailure = 0;  // what the work threw. The other kinds are the caller's

  int kind;
  std::string_view bytes;
};

// It dies with this object, and with its parent. Make it while this process has one thread.
class ChildProcess {
 public:
  using Send = std::function<void(const Message&)>;

  // The child runs `work` and exits. It waits whenever `pipe_bytes` of its messages are unread.
  explicit ChildProcess(const std::function<void(const Send&)>& work, int pipe_bytes = 1 << 16);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Waits for a whole message, which is aligned for any type and valid until the next call.
  // Gives none once the child has ended.
  std::optional<Message> receive();
  // Waits for the child to end, and says how it did.
  std::string wait();

  // Waits until one of them has begun a message or has ended, and gives its index.
  static size_t first_ready(const std::vector<const ChildProcess*>& children);

 private:
  pid_t process_ = 0;
  int pipe_ = -1;
  std::vector<char> received_;
};

}  // namespace cmacsim
