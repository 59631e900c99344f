#include "testbench/harness/event_channel.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <system_error>

namespace cmacsim::testbench {

void EventWriter::fail(const std::string& reason) {
  for (const char character : reason) put(EventKind::kFailure, 0, static_cast<uint8_t>(character));
}

void EventWriter::flush() {
  const char* bytes = reinterpret_cast<const char*>(block_.data());
  for (size_t left = count_ * sizeof(Event); left != 0;) {
    const ssize_t written = write(pipe_, bytes, left);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) _exit(1);  // nobody is listening any more
    bytes += written;
    left -= written;
  }
  count_ = 0;
}

EventProcess::EventProcess(const std::function<void(EventWriter&)>& work) {
  // A deep pipe lets the two back ends run side by side, seldom waiting for the reader.
  constexpr int kPipeBytes = 1 << 20;
  int ends[2];
  std::fflush(nullptr);
  if (pipe2(ends, O_CLOEXEC) != 0 || (process_ = fork()) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a back end");
  }
  if (process_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int number : {SIGSEGV, SIGABRT, SIGFPE}) {
      std::signal(number, SIG_DFL);
    }
    close(ends[0]);
    fcntl(ends[1], F_SETPIPE_SZ, kPipeBytes);
    EventWriter writer(ends[1]);
    try {
      work(writer);
    } catch (const std::exception& error) {
      writer.fail(error.what());
    }
    writer.flush();
    std::fflush(nullptr);
    // The parent's files and folders are not this process's to clean up.
    _exit(0);
  }
  close(ends[1]);
  pipe_ = ends[0];
}

EventProcess::~EventProcess() {
  close(pipe_);
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

std::pair<const Event*, size_t> EventProcess::read() {
  char* bytes = reinterpret_cast<char*>(block_.data());
  size_t filled = 0;
  while (filled == 0 || filled % sizeof(Event) != 0) {
    const ssize_t count = ::read(pipe_, bytes + filled, sizeof block_ - filled);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) break;
    filled += count;
  }
  return {block_.data(), filled / sizeof(Event)};
}

}  // namespace cmacsim::testbench
