#include <iostream>

#include "cmacsim/cli/command.hpp"
#include "cmacsim/explore/bench.hpp"
#include "cmacsim/verify/service.hpp"

namespace cmacsim {

Command worker_command() {
  return {"worker",
          "Answer one request from standard input; --scheduler runs this on the cluster",
          "  cmacsim explore samples.csv --scheduler tcp://127.0.0.1:8786",
          {},
          [] {
            const std::map<std::string, dispatch::Service> services = {
                {"explore", explore::sweep_service}, {"verify", verify::regression_service}};
            dispatch::serve(std::cin, std::cout, services);
            return kExitPass;
          }};
}

}  // namespace cmacsim
