#include <deque>
#include <list>
#include <thread>

#include "cmacsim/dispatch/dispatcher.hpp"
#include "support/child_process.hpp"

namespace cmacsim::dispatch {
namespace {

// A process may have been killed from outside, for memory that others were using.
constexpr int kAttempts = 2;

struct Attempt {
  size_t index;
  int number;
};

// A process that answers one request.
struct Worker {
  static constexpr int kAnswer = Message::kFailure + 1;

  Worker(const Handler& handler, const Json& request, Attempt attempt)
      : attempt(attempt), process([&](const ChildProcess::Send& send) {
          send({kAnswer, json_text(handler(request))});
        }) {}

  Attempt attempt;
  ChildProcess process;
};

class LocalDispatcher final : public Dispatcher {
 public:
  LocalDispatcher(Handler handler, uint64_t jobs)
      : handler_(std::move(handler)),
        jobs_(jobs != 0 ? jobs : std::max(1U, std::thread::hardware_concurrency())) {}

  void run(const std::vector<Json>& requests, const OnAnswer& on_answer) override {
    std::deque<Attempt> waiting;
    for (size_t index = 0; index < requests.size(); ++index) waiting.push_back({index, 1});
    std::list<Worker> running;
    while (!waiting.empty() || !running.empty()) {
      for (; !waiting.empty() && running.size() < jobs_; waiting.pop_front()) {
        running.emplace_back(handler_, requests[waiting.front().index], waiting.front());
      }
      const auto finished = next_to_finish(running);
      const Attempt attempt = finished->attempt;
      const std::optional<Message> reply = finished->process.receive();
      const std::string ending = finished->process.wait();
      if (reply && reply->kind == Worker::kAnswer) {
        on_answer(attempt.index, Json::parse(reply->bytes), "");
      } else if (reply || attempt.number == kAttempts) {
        on_answer(attempt.index, {}, reply ? std::string(reply->bytes) : "its process " + ending);
      } else {
        waiting.push_back({attempt.index, attempt.number + 1});
      }
      running.erase(finished);
    }
  }

 private:
  static std::list<Worker>::iterator next_to_finish(std::list<Worker>& running) {
    std::vector<const ChildProcess*> processes;
    processes.reserve(running.size());
    for (const Worker& worker : running) processes.push_back(&worker.process);
    return std::next(running.begin(), ChildProcess::first_ready(processes));
  }

  Handler handler_;
  uint64_t jobs_;
};

}  // namespace

std::unique_ptr<Dispatcher> local_dispatcher(Handler handler, uint64_t jobs) {
  return std::make_unique<LocalDispatcher>(std::move(handler), jobs);
}

}  // namespace cmacsim::dispatch
