#include "cmacsim/dispatch/dispatcher.hpp"

#include "support/errors.hpp"

namespace cmacsim::dispatch {

std::unique_ptr<Dispatcher> make_dispatcher(const Work& work, const Options& options) {
  if (!options.scheduler.empty()) return dask_dispatcher(work, options);
  if (!options.python.empty()) {
    throw InputError("--python", "this does nothing without --scheduler", "Leave it out");
  }
  return local_dispatcher(work.handler, options.jobs);
}

}  // namespace cmacsim::dispatch
