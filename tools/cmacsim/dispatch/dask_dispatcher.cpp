// Both ends of the way to a cluster. tools/dask_dispatcher carries lines of JSON between them.
#include <fmt/format.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

#include "cmacsim/dispatch/dispatcher.hpp"
#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/resources.hpp"

namespace cmacsim::dispatch {
namespace {

boost::filesystem::path client_python(const std::string& chosen) {
  if (chosen.empty()) return CMACSIM_PYTHON;
  boost::filesystem::path program =
      chosen.find('/') == std::string::npos ? process::search_path(chosen) : chosen;
  if (is_regular_file(program) && access(program.c_str(), X_OK) == 0) return program;
  throw InputError("--python " + chosen, "there is no such program",
                   "Give the Python of the environment that runs the cluster");
}

class DaskDispatcher final : public Dispatcher {
 public:
  DaskDispatcher(const Work& work, const Options& options)
      : python_(
            process::exe = client_python(options.python),
            process::args = std::vector<std::string>{resource_dir() / "tools/dask_dispatcher",
                                                     options.scheduler},
            process::std_in = to_python_, process::std_out = from_python_,
            process::extend::on_exec_setup = [](auto&) { prctl(PR_SET_PDEATHSIG, SIGKILL); }) {
    receive();
    Json files = Json::array();
    for (const std::filesystem::path& file : work.files) files.push_back(file.string());
    send({{"version", CMACSIM_VERSION},
          {"service", work.service},
          {"context", work.context},
          {"files", files}});
  }

  // A client that leaves in good order has its tasks cancelled at once.
  ~DaskDispatcher() override {
    std::error_code ignored;
    if (busy_) return;
    to_python_.pipe().close();
    python_.wait(ignored);
  }

  void run(const std::vector<Json>& requests, const OnAnswer& on_answer) override {
    busy_ = true;
    send(requests);
    for (size_t left = requests.size(); left != 0; --left) {
      Json reply = receive();
      const size_t index = reply.at("index");
      const std::string failure = reply.value("failure", "");
      on_answer(index, reply["answer"], failure);
    }
    busy_ = false;
  }

 private:
  void send(const Json& message) { to_python_ << json_text(message) << '\n' << std::flush; }

  Json receive() {
    std::string line;
    if (!std::getline(from_python_, line)) {
      throw InputError("--scheduler", "the Dask client stopped",
                       "It needs a Python with Dask's distributed, which --python chooses, and a "
                       "scheduler that stays up");
    }
    Json message = Json::parse(line);
    if (message.contains("fatal")) {
      throw InputError("--scheduler: " + message["fatal"].get<std::string>());
    }
    return message;
  }

  process::opstream to_python_;
  process::ipstream from_python_;
  process::child python_;
  bool busy_ = false;
};

void point_to_copies(Json& value, const Json& copies) {
  if (value.is_structured()) {
    for (Json& each : value) point_to_copies(each, copies);
  } else if (value.is_string() && copies.contains(value.get<std::string>())) {
    value = copies.at(value.get<std::string>());
  }
}

}  // namespace

std::unique_ptr<Dispatcher> dask_dispatcher(const Work& work, const Options& options) {
  return std::make_unique<DaskDispatcher>(work, options);
}

void serve(std::istream& in, std::ostream& out, const std::map<std::string, Service>& services) {
  Json order = Json::parse(in, nullptr, false);
  if (!order.is_object() || services.count(order.value("service", "")) == 0) {
    throw InputError("worker", "standard input holds no request that this cmacsim knows",
                     "Use --scheduler, which runs this command on the cluster for you");
  }
  if (order["version"] != CMACSIM_VERSION) {
    throw InputError("worker",
                     fmt::format("this is cmacsim " CMACSIM_VERSION ", and the request is from {}",
                                 order["version"].dump()),
                     "Install the same version on every machine");
  }
  const Json copies = order["copies"];
  point_to_copies(order, copies);
  // Through a process of its own, so that a crash reads the same as on one machine.
  local_dispatcher(services.at(order["service"])(order["context"]), 1)
      ->run({order["request"]}, [&](size_t, const Json& answer, const std::string& failure) {
        out << '\n' << json_text({{"answer", answer}, {"failure", failure}}) << '\n';
      });
}

}  // namespace cmacsim::dispatch
