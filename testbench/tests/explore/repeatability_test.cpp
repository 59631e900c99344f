// points.csv is the same however the work is shared out or interrupted.
#include <thread>

#include "support/process.hpp"
#include "sweeps.hpp"

namespace cmacsim::tests {
namespace {

// A sampled search, in which one changed answer would change the later points too.
struct Repeated : Sweeps {
  static Words sweep(const std::string& out, const Words& options = {}) {
    return explore_words("surface.csv",
                         {"explore.budget=100", "network.variant=plain", "training.epochs=8"},
                         options + Words{"--out", out});
  }

  // The process is killed when the result goes out of scope.
  process::child start(const Words& command, const std::string& folder = ".") const {
    create_directories(path(folder));
    return process::child(process::exe = process::search_path("env"),
                          process::args = Words{path_with_cmacsim()} + command,
                          process::start_dir = path(folder).string(),
                          (process::std_out & process::std_err) > process::null);
  }

  template <class Condition>
  static void wait_until(process::child& watched, const Condition& condition) {
    while (!condition()) {
      BOOST_TEST_REQUIRE(watched.running());
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }

  void wait_for_some_answers(process::child& sweep, const std::string& out) const {
    const std::string journal = out + "/sweep.journal";
    wait_until(sweep, [&] { return exists(journal) && file_size(path(journal)) > 2000; });
  }
};

// Dask opens an HTTP port even with no dashboard.
const Words kOnLoopback = {"--host", "127.0.0.1", "--no-dashboard", "--dashboard-address",
                           "127.0.0.1:0"};

}  // namespace

BOOST_FIXTURE_TEST_CASE(one_core_two_cores_a_kill_and_dask_give_the_same_points, Repeated) {
  check_outcome(cmacsim(sweep("one", {"--jobs", "1"})), 0);
  const std::string expected = read("one/points.csv");
  BOOST_TEST(points("one").size() == 100);
  check_outcome(cmacsim(sweep("two", {"--jobs", "2"})), 0);
  BOOST_TEST((read("two/points.csv") == expected));

  process::child killed = start(Words{"cmacsim"} + sweep("killed"));
  wait_for_some_answers(killed, "killed");
  killed.terminate();
  BOOST_TEST_REQUIRE(!exists("killed/points.csv"));
  const std::filesystem::path journal = path("killed/sweep.journal");
  resize_file(journal, file_size(journal) - 5);  // as if it had died in the middle of a line
  check_outcome(cmacsim(sweep("killed")), 0, {"Resumed"});
  BOOST_TEST((read("killed/points.csv") == expected));

  process::child scheduler = start(
      Words{"dask", "scheduler", "--port", "0", "--scheduler-file", "dask.json"} + kOnLoopback);
  wait_until(scheduler,
             [&] { return exists("dask.json") && nlohmann::json::accept(read("dask.json")); });
  const std::string address = nlohmann::json::parse(read("dask.json"))["address"];
  const Words worker =
      Words{"dask", "worker", address, "--no-nanny", "--nthreads", "2", "--local-directory", "."} +
      kOnLoopback;
  process::child first = start(worker, "first");
  process::child remote = start(Words{"cmacsim"} + sweep("dask", {"--scheduler", address}));
  wait_for_some_answers(remote, "dask");
  first.terminate();
  BOOST_TEST_REQUIRE(!exists("dask/points.csv"));
  // The second worker can have the table only from the scheduler.
  rename(path("surface.csv"), path("away.csv"));
  const auto answered = file_size(path("dask/sweep.journal"));
  const process::child second = start(worker, "second");
  wait_until(remote, [&] { return file_size(path("dask/sweep.journal")) > answered + 5000; });
  rename(path("away.csv"), path("surface.csv"));
  remote.wait();
  BOOST_TEST(remote.exit_code() == 0);
  BOOST_TEST((read("dask/points.csv") == expected));
}

BOOST_FIXTURE_TEST_CASE(an_address_that_is_none_is_refused, Sweeps) {
  check_outcome(explore({}, {"--scheduler", "nonsense://"}), 2,
                {"--scheduler", "Check the address"});
}

}  // namespace cmacsim::tests
