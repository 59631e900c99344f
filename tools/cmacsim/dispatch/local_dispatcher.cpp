#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <deque>
#include <list>
#include <nlohmann/json.hpp>
#include <thread>

#include "cmacsim/dispatch/dispatcher.hpp"
#include "cmacsim/report.hpp"
#include "support/cleanup.hpp"

namespace cmacsim::dispatch {
namespace {

// A process may have been killed from outside, for memory that others were using.
constexpr int kAttempts = 2;

struct Attempt {
  size_t index;
  int number;
};

// A forked process that answers one request. It dies with this object, and with its parent.
class RequestProcess {
 public:
  RequestProcess(const Handler& handler, const Json& request, Attempt attempt) : attempt(attempt) {
    int ends[2];
    std::fflush(nullptr);
    if (pipe2(ends, O_CLOEXEC) != 0 || (process_ = fork()) < 0) {
      throw std::system_error(errno, std::generic_category(), "cannot start a worker process");
    }
    if (process_ == 0) answer_and_exit(handler, request, ends[1]);
    close(ends[1]);
    pipe_ = ends[0];
  }
  RequestProcess(const RequestProcess&) = delete;
  RequestProcess& operator=(const RequestProcess&) = delete;
  ~RequestProcess() {
    close(pipe_);
    if (process_ != 0) stop_child(process_);
  }

  int pipe() const { return pipe_; }

  // False once the process has no more to say.
  bool read_some() {
    char block[1 << 16];
    const ssize_t count = read(pipe_, block, sizeof block);
    if (count > 0) text_.append(block, count);
    return count > 0 || (count < 0 && errno == EINTR);
  }

  // Has "answer" or "failure", and also "died" if the process did.
  Json reply() {
    int status = 0;
    waitpid(std::exchange(process_, 0), &status, 0);
    if (status == 0 && Json::accept(text_)) return Json::parse(text_);
    return {{"died", true},
            {"failure", WIFSIGNALED(status)
                            ? fmt::format("its process died: {}", strsignal(WTERMSIG(status)))
                            : fmt::format("its process left with status {}", WEXITSTATUS(status))}};
  }

  const Attempt attempt;

 private:
  [[noreturn]] static void answer_and_exit(const Handler& handler, const Json& request, int pipe) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (const int number : {SIGSEGV, SIGABRT, SIGFPE}) {
      std::signal(number, SIG_DFL);
    }
    Json reply;
    try {
      reply = {{"answer", handler(request)}};
    } catch (const std::exception& error) {
      reply = {{"failure", error.what()}};
    }
    // The parent's files and folders are not this process's to clean up.
    _exit(dprintf(pipe, "%s", json_text(reply).c_str()) < 0 ? 1 : 0);
  }

  pid_t process_ = 0;
  int pipe_ = -1;
  std::string text_;
};

class LocalDispatcher final : public Dispatcher {
 public:
  LocalDispatcher(Handler handler, uint64_t jobs)
      : handler_(std::move(handler)),
        jobs_(jobs != 0 ? jobs : std::max(1U, std::thread::hardware_concurrency())) {}

  void run(const std::vector<Json>& requests, const OnAnswer& on_answer) override {
    std::deque<Attempt> waiting;
    for (size_t index = 0; index < requests.size(); ++index) waiting.push_back({index, 1});
    std::list<RequestProcess> running;
    while (!waiting.empty() || !running.empty()) {
      for (; !waiting.empty() && running.size() < jobs_; waiting.pop_front()) {
        running.emplace_back(handler_, requests[waiting.front().index], waiting.front());
      }
      const auto finished = next_to_finish(running);
      const Attempt attempt = finished->attempt;
      Json reply = finished->reply();
      running.erase(finished);
      if (reply.contains("died") && attempt.number < kAttempts) {
        waiting.push_back({attempt.index, attempt.number + 1});
      } else {
        const std::string failure = reply.value("failure", "");
        on_answer(attempt.index, reply["answer"], failure);
      }
    }
  }

 private:
  static std::list<RequestProcess>::iterator next_to_finish(std::list<RequestProcess>& running) {
    for (;;) {
      std::vector<pollfd> pipes;
      pipes.reserve(running.size());
      for (const RequestProcess& process : running) pipes.push_back({process.pipe(), POLLIN, 0});
      poll(pipes.data(), pipes.size(), -1);
      auto process = running.begin();
      for (const pollfd& pipe : pipes) {
        if (pipe.revents != 0 && !process->read_some()) return process;
        ++process;
      }
    }
  }

  Handler handler_;
  uint64_t jobs_;
};

}  // namespace

std::unique_ptr<Dispatcher> local_dispatcher(Handler handler, uint64_t jobs) {
  return std::make_unique<LocalDispatcher>(std::move(handler), jobs);
}

}  // namespace cmacsim::dispatch
