// A plant that passes each call, as a line of JSON, to the Python process that started cmacsim.
// cmacsim/plant.py answers it.
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "firmware/cmacsim_plant.h"

namespace cmacsim::remote {
namespace {

using Json = nlohmann::json;

// Each back end's process has its own.
int connection() {
  static pid_t owner = 0;
  static int descriptor = -1;
  if (owner == getpid()) return descriptor;
  const char* path = std::getenv("CMACSIM_PLANT_SOCKET");
  sockaddr_un address{AF_UNIX, {}};
  std::string(path != nullptr ? path : "").copy(address.sun_path, sizeof address.sun_path - 1);
  descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    throw std::runtime_error("no Python process serves this plant");
  owner = getpid();
  return descriptor;
}

// If the plant raises an exception, Python closes the connection.
Json call(const Json& request) {
  const std::string line = request.dump() + '\n';
  std::string answer;
  bool is_open =
      send(connection(), line.data(), line.size(), MSG_NOSIGNAL) == std::ptrdiff_t(line.size());
  for (char piece[4096]; is_open && (answer.empty() || answer.back() != '\n');) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(connection(), piece, sizeof piece));
    is_open = count > 0;
    if (is_open) answer.append(piece, count);
  }
  return Json::parse(answer);
}

double number(const Json& value) { return value.is_null() ? NAN : value.get<double>(); }
uint32_t& instance(void* plant) { return *static_cast<uint32_t*>(plant); }

struct Description {
  std::vector<cmacsim_signal> signals(const char* side) const {
    std::vector<cmacsim_signal> list;
    for (const Json& each : json.at(side)) {
      list.push_back({each.at(0).get_ref<const std::string&>().c_str(),
                      each.at(3).get_ref<const std::string&>().c_str(), number(each.at(1)),
                      number(each.at(2))});
    }
    return list;
  }

  Json json = call({"describe"});
  std::vector<cmacsim_signal> sensors = signals("sensors");
  std::vector<cmacsim_signal> actuators = signals("actuators");
  std::vector<double> actions = json.at("actions");
};

const Description& description() {
  static const Description kDescription;
  return kDescription;
}

void* create(uint32_t seed) { return new uint32_t(call({"start", seed})); }

void destroy(void* plant) { delete &instance(plant); }

void step(void* plant, double time, const double* actuators) {
  call({"step", instance(plant), time,
        std::vector(actuators, actuators + description().actuators.size())});
}

void sense(void* plant, double* sensors) {
  const Json values = call({"sense", instance(plant)});
  for (size_t n = 0; n < description().sensors.size(); ++n) sensors[n] = number(values.at(n));
}

void restart(void* plant) { call({"restart", instance(plant)}); }

int judge(void* plant, double* reward) {
  const Json answer = call({"judge", instance(plant)});
  *reward = number(answer.at(0));
  return answer.at(1) == true;
}

}  // namespace
}  // namespace cmacsim::remote

const cmacsim_plant* cmacsim_get_plant() {
  using namespace cmacsim::remote;
  const Description& given = description();
  const auto count = [](size_t size) { return static_cast<uint32_t>(size); };
  static const cmacsim_task kTask = {
      count(given.actions.size() / std::max<size_t>(given.actuators.size(), 1)),
      given.actions.data(),
      number(given.json.at("values").at(0)),
      number(given.json.at("values").at(1)),
      restart,
      judge};
  static const cmacsim_plant kPlant = {CMACSIM_PLANT_VERSION,
                                       number(given.json.at("sample_hz")),
                                       count(given.sensors.size()),
                                       given.sensors.data(),
                                       count(given.actuators.size()),
                                       given.actuators.data(),
                                       create,
                                       destroy,
                                       step,
                                       sense,
                                       nullptr,
                                       given.actions.empty() ? nullptr : &kTask};
  return &kPlant;
}
