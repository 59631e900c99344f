// No command replaces or renames what cmacsim did not write.
#include <boost/algorithm/string/replace.hpp>

#include "testbench/rtl_backend/rtl_sources.hpp"
#include "tiny.hpp"

namespace cmacsim::tests {
namespace {

struct UsersFiles : Tiny {
  static inline const std::string kCore = kRun + "--backend core ";
  // A command that began this work would not end in time.
  static inline const std::string kEndless = " --set training.epochs=100000 --set data.rows=100000";

  void check_refused(const std::string& command, const std::string& name) const {
    BOOST_TEST_CONTEXT(command) {
      const Files before = files_in("out");
      check_outcome(shell("timeout 60 " + command), 2, {"out/" + name, "edited or not its own"});
      BOOST_TEST((files_in("out") == before));
    }
  }

  void check_each_refused(const std::string& command, const Words& names) const {
    for (const std::string& name : names) {
      remove_all(path("out"));
      write("out/" + name, "mine\n");
      check_refused(command, name);
    }
  }

  void copy_from_version_0_1(const std::string& folder) const {
    remove_all(path("out"));
    std::filesystem::copy(CMACSIM_SOURCE_DIR "/testbench/tests/files/version-0.1/" + folder,
                          path("out"));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(users_files, UsersFiles)

BOOST_AUTO_TEST_CASE(every_command_refuses_before_it_starts_work) {
  check_each_refused("cmacsim run tiny.toml --out out --log --trace" + kEndless,
                     {"results.json", "report.html", "resolved.toml", "predictions.csv",
                      "weights.cmac", "operations.csv", "trace.fst"});
  check_each_refused(kRun + "--log --set platform.cpu=rv32" + kEndless,
                     {"perfetto.json", "recalls.csv", "divergence.fst"});
  check_each_refused(kExplore + kEndless, {"results.json", "points.csv", "recommended.toml",
                                           "sweep-base.toml", "sweep.journal"});
  write("loop.toml", "control.plant = 'crank'\nplatform.clock_mhz = 0.3");
  check_each_refused("cmacsim run loop.toml --out out", {"control.csv"});
  std::filesystem::copy(install_prefix() / "lib/cmacsim/train_and_test.elf", path("firmware.elf"));
  check_each_refused("cmacsim cosim firmware.elf --out out", {"uart.txt", "results.json"});
  check_each_refused("cmacsim synth tiny.toml --out out" + kEndless, {"results.json"});
  check_each_refused("cmacsim verify --operations 1e12 --out out", {"results.json", "report.html"});
  check_each_refused("cmacsim inspect tiny.toml --out out", {"inspect.json"});
  check_each_refused("cmacsim calibrate --again --out out", {"runs.json", "coefficients.json"});
  check_outcome(shell(kCore + "--out trained"), 0);
  check_each_refused("cmacsim predict trained/weights.cmac trained/predictions.csv --out out",
                     {"predictions.csv"});
}

BOOST_AUTO_TEST_CASE(export_refuses_each_of_its_names_before_it_starts_work) {
  const std::string command = "cmacsim export tiny.toml --backend core --out out";
  check_outcome(shell(command), 0);
  Words names;
  for (const auto& [name, text] : files_in("out")) {
    const bool of_a_bank = name.rfind("weights/", 0) == 0;
    if (name[0] != '.' && !of_a_bank && is_regular_file(path("out/" + name))) names.push_back(name);
  }
  // How many banks there are is known only after the run.
  check_each_refused(command, {"weights/bank_0_00.hex"});
  // A run that fails writes nothing, so only a check before the work can refuse it.
  check_each_refused(command + " --set expect.accuracy.test_rmse.max=0", names);
}

BOOST_AUTO_TEST_CASE(files_that_are_not_in_the_way_keep_their_names) {
  const Files mine = {{"points.csv", "1,2\n"}, {"control.csv", "3\n"}, {"control.csv.old", "4\n"}};
  for (const auto& [name, text] : mine) write("out/" + name, text);
  check_outcome(shell(kCore + "&&" + kCore + "--set training.seed=2"), 0);
  const Files after = files_in("out");
  BOOST_TEST(std::includes(after.begin(), after.end(), mine.begin(), mine.end()));
}

BOOST_AUTO_TEST_CASE(setting_aside_spares_the_users_old_file) {
  check_outcome(shell(kRun + "--backend tlm --log"), 0);
  write("out/operations.csv.old", "mine\n");
  check_refused(kCore + kEndless, "operations.csv.old");
  remove(path("out/operations.csv.old"));
  check_outcome(shell(kCore + "&&" + kRun + "--backend tlm --log &&" + kCore), 0);
}

BOOST_AUTO_TEST_CASE(an_edit_or_a_link_makes_a_file_the_users) {
  check_outcome(shell(kCore + "&& mv out/predictions.csv . && ln -s ../predictions.csv out"), 0);
  check_refused(kCore, "predictions.csv");
  check_outcome(shell("rm out/predictions.csv; cp predictions.csv out; " + kCore), 0);
  write("out/predictions.csv", read("predictions.csv") + "1,2,3,4,5,6\n");
  check_refused(kCore, "predictions.csv");
}

BOOST_AUTO_TEST_CASE(a_file_that_appears_during_the_work_is_spared) {
  check_outcome(shell("echo '#!/bin/sh\necho mine > " + path("out").string() +
                      "/results.json; exec '$(command -v verilator)' \"$@\"' > verilator;"
                      "chmod +x verilator; PATH=$PWD:$PATH " +
                      kRun),
                2, {"edited or not its own"});
  BOOST_TEST((files_in("out") == Files{{"results.json", "mine\n"}}));
}

BOOST_AUTO_TEST_CASE(an_edited_scenario_runs_in_its_own_folder_and_is_kept) {
  for (const auto& [first, name] :
       {std::pair(kCore, "resolved.toml"), std::pair(kExplore, "recommended.toml")}) {
    remove_all(path("out"));
    check_outcome(shell(first), 0);
    const std::string file = std::string("out/") + name;
    const std::string edited =
        "# longer\n" + boost::replace_first_copy(read(file), "epochs = 4", "epochs = 7");
    write(file, edited);
    const std::string rerun = "cmacsim run --backend core --no-report --out out " + file;
    for (const std::string more : {"", " --set training.seed=2"}) {
      check_outcome(shell(rerun + more), 0);
      BOOST_TEST(figure("/scenario/training/epochs", "out") == 7);
      BOOST_TEST(read(file) == edited);
    }
    check_refused(first, name);
  }
  check_outcome(shell(kCore), 0);
  BOOST_TEST(read("out/recommended.toml").find("# longer") == 0);
}

BOOST_AUTO_TEST_CASE(calibrate_fills_in_the_list_that_it_was_given) {
  check_outcome(shell("cmacsim calibrate --out out"), 0);
  write("out/runs.json", boost::replace_first_copy(read("out/runs.json"), "tiny", "renamed"));
  check_refused("cmacsim calibrate --out out", "runs.json");
  check_outcome(shell("cmacsim calibrate --runs out/runs.json --out out"), 0);
  BOOST_TEST(read("out/runs.json").find("renamed") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(folders_of_version_0_1_are_recognised) {
  const std::string commands = "cmacsim inspect tiny.toml --out out &&" + kCore + "&&" + kExplore;
  for (const char* folder : {"run", "sweep", "predicted"}) {
    copy_from_version_0_1(folder);
    check_outcome(shell(commands), 0);
  }
  copy_from_version_0_1("predicted");
  check_outcome(shell(kCore + "--out trained && cmacsim predict trained/weights.cmac "
                              "trained/predictions.csv --out out"),
                0);

  // An export's list had another name.
  const std::string export_it = "cmacsim export tiny.toml --backend core --out exported ";
  check_outcome(shell(export_it + "&& mv exported/.cmacsim-files exported/.cmacsim-export &&" +
                      export_it + "--set training.epochs=5"),
                0);
}

BOOST_AUTO_TEST_CASE(the_users_files_in_a_folder_of_version_0_1_are_not) {
  copy_from_version_0_1("run");
  write("out/resolved.toml",
        boost::replace_first_copy(read("out/resolved.toml"), "epochs = 1", "epochs = 7"));
  check_refused(kCore, "resolved.toml");
  copy_from_version_0_1("run");
  write("out/points.csv", "point,x\n1,2\n");
  check_refused(kExplore, "points.csv");
  write("out/predictions.csv", "hour,predicted load\n1,2.50\n");
  check_refused(kCore, "predictions.csv");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
