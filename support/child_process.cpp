#include "support/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <system_error>
#include <utility>

#include "support/cleanup.hpp"

namespace cmacsim {
namespace {

struct Frame {
  int64_t kind;
  size_t size;
};

// Reads or writes every byte. False if the other end has gone.
template <class Call>
bool transfer_all(Call call, int pipe, char* bytes, size_t left) {
  while (left != 0) {
    const ssize_t count = TEMP_FAILURE_RETRY(call(pipe, bytes, left));
    if (count <= 0) return false;
    bytes += count;
    left -= count;
  }
  return true;
}

[[noreturn]] void work_and_exit(const std::function<void(const ChildProcess::Send&)>& work,
                                int pipe) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  for (const int number : {SIGSEGV, SIGABRT, SIGFPE}) std::signal(number, SIG_DFL);
  std::string framed;
  const ChildProcess::Send send = [&](const Message& message) {
    const Frame frame{message.kind, message.bytes.size()};
    framed.assign(reinterpret_cast<const char*>(&frame), sizeof frame).append(message.bytes);
    if (!transfer_all(write, pipe, framed.data(), framed.size())) _exit(1);
  };
  try {
    work(send);
  } catch (const std::exception& error) {
    send({Message::kFailure, error.what()});
  }
  std::fflush(nullptr);
  // The parent's files and folders are not this process's to clean up.
  _exit(0);
}

}  // namespace

ChildProcess::ChildProcess(const std::function<void(const Send&)>& work, int pipe_bytes) {
  int ends[2];
  std::fflush(nullptr);
  if (pipe2(ends, O_CLOEXEC) != 0 || (process_ = fork()) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a process");
  }
  if (process_ == 0) {
    close(ends[0]);
    fcntl(ends[1], F_SETPIPE_SZ, pipe_bytes);
    work_and_exit(work, ends[1]);
  }
  close(ends[1]);
  pipe_ = ends[0];
}

ChildProcess::~ChildProcess() {
  close(pipe_);
  if (process_ != 0) stop_child(process_);
}

std::optional<Message> ChildProcess::receive() {
  Frame frame{};
  if (!transfer_all(read, pipe_, reinterpret_cast<char*>(&frame), sizeof frame)) return {};
  received_.resize(frame.size);
  if (!transfer_all(read, pipe_, received_.data(), frame.size)) return {};
  return Message{static_cast<int>(frame.kind), {received_.data(), frame.size}};
}

std::string ChildProcess::wait() {
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  return WIFSIGNALED(status) ? fmt::format("died: {}", strsignal(WTERMSIG(status)))
                             : fmt::format("left with status {}", WEXITSTATUS(status));
}

size_t ChildProcess::first_ready(const std::vector<const ChildProcess*>& children) {
  std::vector<pollfd> pipes;
  pipes.reserve(children.size());
  for (const ChildProcess* child : children) pipes.push_back({child->pipe_, POLLIN, 0});
  TEMP_FAILURE_RETRY(poll(pipes.data(), pipes.size(), -1));
  const auto is_ready = [](const pollfd& pipe) { return pipe.revents != 0; };
  return std::find_if(pipes.begin(), pipes.end(), is_ready) - pipes.begin();
}

}  // namespace cmacsim
