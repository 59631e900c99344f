// Runs independent requests, each in a process of its own, on this machine or on a Dask cluster.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "support/json.hpp"

namespace cmacsim::dispatch {

// Runs in a fresh process with one thread, so it may simulate. It can change nothing in the caller.
using Handler = std::function<Json(const Json& request)>;
// Makes the handler on another machine. cli/worker.cpp lists each by name.
using Service = Handler (*)(const Json& context);

struct Work {
  Handler handler;      // for this machine
  std::string service;  // for a cluster: gives the same handler from `context`
  const Json& context;
  // Copied to the cluster, where a string in the context or in a request that equals one of these
  // paths is replaced by the path of the copy. Files of one folder stay together.
  std::vector<std::filesystem::path> files{};
};

struct Options {
  uint64_t jobs = 0;      // processes on this machine; 0: one for each core
  std::string scheduler;  // a Dask scheduler's address; empty: this machine
  std::string python;     // runs the Dask client; empty: the one that the build found
};

// `failure` is empty, or says what the handler threw or how its process died; `answer` is then
// null.
using OnAnswer = std::function<void(size_t index, const Json& answer, const std::string& failure)>;

class Dispatcher {
 public:
  virtual ~Dispatcher() = default;
  // Calls `on_answer` once for each request, in the order in which they finish. To stop early,
  // throw from it and destroy this object. Throws InputError if the cluster cannot be used.
  virtual void run(const std::vector<Json>& requests, const OnAnswer& on_answer) = 0;
};

// It forks, so use it while this process has one thread.
std::unique_ptr<Dispatcher> local_dispatcher(Handler handler, uint64_t jobs);
std::unique_ptr<Dispatcher> dask_dispatcher(const Work& work, const Options& options);

std::unique_ptr<Dispatcher> make_dispatcher(const Work& work, const Options& options);

// `cmacsim worker`: the cluster's end of dask_dispatcher(), for one request. Throws InputError.
void serve(std::istream& in, std::ostream& out, const std::map<std::string, Service>& services);

}  // namespace cmacsim::dispatch
