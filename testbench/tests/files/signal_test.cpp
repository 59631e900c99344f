// A signal leaves no process, no scratch folder and no staged file.
#include <fmt/format.h>

#include <csignal>

#include "tiny.hpp"

namespace cmacsim::tests {
namespace {

struct Interrupted : Tiny {
  struct Way {
    int signal;
    const char* target;
  };
  // A terminal sends Ctrl-C to the whole process group.
  static constexpr Way kWays[] = {{SIGTERM, "$!"}, {SIGHUP, "$!"}, {SIGINT, "-$!"}};

  // `running NAME` lists the live processes in the group of the last job.
  static inline const std::string kPrologue = R"sh(
      set -m +e; mkdir -p tmp; export TMPDIR=$PWD/tmp XDG_CACHE_HOME=$PWD/cache
      running() { cat /proc/[0-9]*/stat 2>/dev/null | grep -E "^[0-9]+ \($1\) [^Z] [0-9]+ $! "; }
      await() { until eval "$1" >/dev/null; do kill -0 $! || exit; sleep 0.02; done; }
  )sh";

  Interrupted() {
    check_outcome(shell(kRun + "--backend core"), 0);
    earlier = files_in("out");
  }

  void interrupt(const std::string& command, const std::string& moment, const Way& way) const {
    BOOST_TEST_CONTEXT(command << ", signal " << way.signal) {
      check_outcome(shell(kPrologue + fmt::format("{} & await '{}'; kill -{} {}; wait $!; "
                                                  "echo status $?; ! running '.*'",
                                                  command, moment, way.signal, way.target)),
                    0, {fmt::format("status {}", 128 + way.signal)});
      BOOST_TEST(is_empty(path("tmp")));
    }
  }

  void check_nothing_is_left(const std::string& command, const std::string& moment) const {
    for (const Way& way : kWays) {
      interrupt(command, moment, way);
      BOOST_TEST((files_in("out") == earlier));
    }
  }

  Files earlier;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(signals, Interrupted)

BOOST_AUTO_TEST_CASE(during_a_compile) { check_nothing_is_left(kRun, "running cc1plus"); }

BOOST_AUTO_TEST_CASE(during_a_compile_in_a_worker) {
  check_nothing_is_left("cmacsim verify --builds 2 --jobs 2 --out out", "running cc1plus");
}

BOOST_AUTO_TEST_CASE(during_a_synthesis) {
  check_nothing_is_left("cmacsim synth tiny.toml --out out", "compgen -G \"tmp/*/device/map.ys\"");
}

BOOST_AUTO_TEST_CASE(during_a_simulation) {
  const std::string endless = kRun + "--backend tlm --log --set training.epochs=100000";
  check_nothing_is_left(endless, "[ -s out/.cmacsim-staging-$!/operations.csv ]");
  interrupt(endless + " --out new/er", "[ -s new/er/.cmacsim-staging-$!/operations.csv ]",
            kWays[0]);
  BOOST_TEST(!exists("new"));
}

BOOST_AUTO_TEST_CASE(during_a_sweep_which_then_resumes) {
  const std::string sweep = kExplore + "--set \"explore.training.seed=[$(seq -s, 200)]\"";
  size_t lines = 0;
  for (const Way& way : kWays) {
    interrupt(sweep, fmt::format("[ $(cat out/sweep.journal | wc -l) -gt {} ]", lines + 5), way);
    Files files = files_in("out");
    const std::string journal = files.extract("sweep.journal").mapped();
    lines = std::count(journal.begin(), journal.end(), '\n');
    BOOST_TEST((files == earlier));
  }
  check_outcome(shell(sweep), 0, {"Resumed"});
}

BOOST_AUTO_TEST_CASE(a_tool_that_ignores_the_signal_is_killed) {
  write("bin/verilator", "#!/bin/sh\ntrap '' TERM\nsleep 1000\n");
  check_outcome(shell("chmod +x bin/verilator"), 0);
  interrupt("PATH=$PWD/bin:$PATH " + kRun, "running sleep", kWays[0]);
  interrupt("PATH=$PWD/bin:$PATH cmacsim verify --builds 1", "running sleep", kWays[0]);
}

BOOST_AUTO_TEST_CASE(nohup_is_obeyed_and_the_shells_other_children_are_spared) {
  check_outcome(shell(kPrologue + "(trap '' HUP; sleep 1000 & exec " + kRun +
                      "--backend tlm --log --set training.epochs=100000) & "
                      "log=out/.cmacsim-staging-$!/operations.csv; await '[ -s $log ]'; "
                      "kill -HUP $!; size=$(stat -c %s $log); "
                      "await '[ $(stat -c %s $log) -gt $((size + 2000000)) ]'; "
                      "kill $!; wait $!; echo status $?; running sleep && kill -- -$!"),
                0, {"status 143", "(sleep)"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
