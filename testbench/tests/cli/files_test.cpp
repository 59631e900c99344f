#include <map>

#include "surface.hpp"

namespace cmacsim::tests {
namespace {

struct EarlierRun : Surface {
  EarlierRun() {
    check_outcome(run({}, {"--backend", "tlm", "--log"}), 0);
    earlier = output_files();
  }

  // Folders are listed with no content.
  std::map<std::string, std::string> output_files() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(path("cmacsim-out"))) {
      files[entry.path().filename()] = entry.is_directory() ? "" : read(entry.path());
    }
    return files;
  }

  ToolResult run_in_shell(const std::string& script) const {
    return tool({"bash", "-c", script, "bash", CMACSIM_PROGRAM, "run", "surface.toml", "--backend",
                 "tlm", "--set", "training.seed=2"});
  }

  std::map<std::string, std::string> earlier;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(files, EarlierRun)

BOOST_AUTO_TEST_CASE(bad_input_changes_nothing) {
  check_outcome(run({"accelerator.lanes=3"}), 2);
  check_outcome(run({}, {}, "cmacsim-out/predictions.csv"), 2, {"would replace this file"});
  BOOST_TEST((output_files() == earlier));
}

// A limit on the size of a file stands in for a full disk.
BOOST_AUTO_TEST_CASE(a_failed_write_changes_nothing) {
  check_outcome(run_in_shell("ulimit -f 10; \"$@\" --no-report"), 2,
                {"weights.cmac: cannot write"});
  check_outcome(run_in_shell("ulimit -f 30; \"$@\" --log"), 2, {"operations.csv: cannot write"});
  check_outcome(run_in_shell("ulimit -f 60; \"$@\""), 2, {"report.html"});
  BOOST_TEST((output_files() == earlier));
}

BOOST_AUTO_TEST_CASE(a_kill_changes_nothing_and_the_next_run_tidies_up) {
  run_in_shell(
      "\"$@\" --log --set training.epochs=100000 & "
      "until [ -s cmacsim-out/.cmacsim-staging-$!/operations.csv ]; do "
      "kill -0 $! || exit; sleep 0.02; done; kill -9 $!; wait");
  const auto files = output_files();
  BOOST_TEST(files.size() == earlier.size() + 1);
  BOOST_TEST(std::includes(files.begin(), files.end(), earlier.begin(), earlier.end()));
  check_outcome(run({}, {"--backend", "tlm", "--log"}), 0);
  BOOST_TEST(output_files().size() == earlier.size());
}

BOOST_AUTO_TEST_CASE(files_that_a_run_does_not_write_are_set_aside) {
  write("cmacsim-out/notes.txt", "mine");
  check_outcome(run({}, {"--backend", "reference"}), 0);
  for (const std::string name : {"operations.csv", "weights.cmac"}) {
    BOOST_TEST(!exists("cmacsim-out/" + name));
    BOOST_TEST(read("cmacsim-out/" + name + ".old") == earlier.at(name));
  }
  BOOST_TEST(read("cmacsim-out/notes.txt") == "mine");
}

BOOST_AUTO_TEST_CASE(another_command_leaves_nothing_that_looks_current) {
  const Words explore = {"explore",
                         "surface.toml",
                         "--backend",
                         "tlm",
                         "--no-report",
                         "--set",
                         "explore.accelerator.lanes=[1,2]"};
  const auto check_set_aside = [&](const Words& names) {
    for (const std::string& name : names) {
      BOOST_TEST(!exists("cmacsim-out/" + name), name);
      BOOST_TEST(exists("cmacsim-out/" + name + ".old"), name);
    }
  };
  check_outcome(cmacsim(explore), 0);
  check_set_aside({"weights.cmac", "predictions.csv", "resolved.toml"});
  check_outcome(run({}, {}, "cmacsim-out/recommended.toml"), 0);
  BOOST_TEST(exists("cmacsim-out/recommended.toml"), "a command's own input stays");
  check_outcome(run(), 0);
  check_set_aside({"recommended.toml", "points.csv", "sweep-base.toml"});
  check_outcome(cmacsim({"export", "cmacsim-out"}), 2, {"no recommended.toml"});
  check_outcome(cmacsim(explore), 0, {"Resumed"});
}

BOOST_AUTO_TEST_CASE(predict_keeps_out_of_the_folder_of_a_run) {
  check_outcome(
      cmacsim({"predict", "cmacsim-out/weights.cmac", "surface.csv", "--out", "cmacsim-out"}), 2,
      {"holds a run's results"});
  BOOST_TEST((output_files() == earlier));
}

BOOST_AUTO_TEST_CASE(resuming_in_place_keeps_the_start_and_can_be_repeated) {
  check_outcome(run({"training.resume=cmacsim-out/weights.cmac"}), 0,
                {"starting weights are kept"});
  const std::string trained = read("cmacsim-out/weights.cmac");
  BOOST_TEST((trained != earlier.at("weights.cmac")));
  check_outcome(run({}, {}, "cmacsim-out/resolved.toml"), 0);
  BOOST_TEST((read("cmacsim-out/weights.cmac") == trained));
  BOOST_TEST((read("cmacsim-out/starting-weights.cmac") == earlier.at("weights.cmac")));
}

BOOST_AUTO_TEST_CASE(column_names_stay_text) {
  write("odd.csv", "=1+1,\"a\"\"b\",<b>é</b>" + table_text().substr(5));
  check_outcome(cmacsim({"run", "odd.csv", "--backend", "core"}), 0);
  BOOST_TEST(read("cmacsim-out/predictions.csv").find("'=1+1,\"a\"\"b\",") == 0);
  BOOST_TEST(read("cmacsim-out/report.html").find("<b>é") == std::string::npos);
  check_outcome(run({}, {"--out", "again"}, "cmacsim-out/resolved.toml"), 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
