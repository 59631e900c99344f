// What a release stored still opens, and means the same. README.md says how it was written.
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "fixtures/workspace.hpp"
#include "table/table.hpp"

namespace cmacsim::tests {
namespace {

constexpr const char* kStored = CMACSIM_SOURCE_DIR "/testbench/tests/released/project";
constexpr std::array kRuns = {"plain", "quantiles", "series"};

struct ReleasedProject : Workspace {
  // Scenarios and results name their table by its full path, so that is changed to the copy's.
  ReleasedProject() {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(kStored)) {
      if (!entry.is_regular_file()) continue;
      std::string bytes = read(entry.path());
      if (entry.path().extension() == ".toml" || entry.path().extension() == ".json") {
        boost::replace_all(bytes, "/tmp/project/", path("").string());
      }
      write(relative(entry.path(), kStored), bytes);
    }
  }

  void run(const std::string& file, const Words& settings = {}, const std::string& out = "new",
           const std::string& backend = "core") const {
    check_outcome(cmacsim(with_settings(
                      {"run", file, "--out", out, "--backend", backend, "--no-report"}, settings)),
                  0);
  }

  void check_predictions(const std::string& written, const std::string& stored) const {
    const auto expected = predictions(std::filesystem::path(kStored) / stored);
    BOOST_TEST_REQUIRE(!expected.empty());
    BOOST_TEST(predictions(path(written)) == expected, boost::test_tools::per_element());
  }

  static std::vector<double> predictions(const std::filesystem::path& file) {
    std::vector<double> values;
    for (const table::Column& column : table::read_table(file).columns) {
      if (column.name.rfind("predicted ", 0) != 0) continue;
      values.insert(values.end(), column.values.begin(), column.values.end());
    }
    return values;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(released_files, ReleasedProject)

BOOST_AUTO_TEST_CASE(weights_give_the_stored_predictions) {
  for (const std::string name : kRuns) {
    BOOST_TEST_CONTEXT(name) {
      const std::string stored = name + "/predictions.csv";
      check_outcome(cmacsim({"predict", name + "/weights.cmac", stored, "--out", "new"}), 0);
      check_predictions("new/predictions.csv", stored);
    }
  }
}

BOOST_AUTO_TEST_CASE(resolved_scenarios_give_the_stored_predictions) {
  for (const std::string name : kRuns) {
    BOOST_TEST_CONTEXT(name) {
      run(name + "/resolved.toml", {}, "new", "tlm");
      check_predictions("new/predictions.csv", name + "/predictions.csv");
    }
  }
  BOOST_TEST(read("new/free_run.csv") == read("series/free_run.csv"));
}

BOOST_AUTO_TEST_CASE(training_resumes_as_it_did) {
  for (const std::string name : kRuns) {
    BOOST_TEST_CONTEXT(name) {
      const std::string resume = "training.resume=" + name + "/weights.cmac";
      run(name + "/resolved.toml", {resume, "training.epochs=3"});
      check_predictions("new/predictions.csv", "expected/" + name + "-resumed.csv");
      run(name + "/resolved.toml", {resume, "training.epochs=0"});
      check_predictions("new/predictions.csv", name + "/predictions.csv");
    }
  }
  run("rig.csv", {"training.resume=quantiles/weights.cmac", "training.epochs=0"});
  check_predictions("new/predictions.csv", "quantiles/predictions.csv");
}

BOOST_AUTO_TEST_CASE(scenarios_run_again_into_their_folders_and_keep_every_field) {
  for (const std::string name : kRuns) {
    BOOST_TEST_CONTEXT(name) {
      const nlohmann::json stored = results(name).flatten();
      run(name + ".toml", {}, name, "tlm");
      const nlohmann::json now = results(name);
      for (const auto& field : stored.items()) {
        if (field.key().rfind("/notes/", 0) == 0) continue;
        BOOST_TEST(now.contains(nlohmann::json::json_pointer(field.key())), field.key());
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_recommended_design_runs_and_exports_with_the_same_predictions) {
  const std::string stored = "expected/recommended.csv";
  run("sweep/recommended.toml");
  check_predictions("new/predictions.csv", stored);
  check_outcome(cmacsim({"export", "sweep", "--out", "design", "--backend", "core"}), 0);
  check_outcome(cmacsim({"predict", "design/weights.cmac", stored, "--out", "exported"}), 0);
  check_predictions("exported/predictions.csv", stored);
}

BOOST_AUTO_TEST_CASE(the_rerun_command_of_a_point_gives_the_same_predictions) {
  const std::string points = read("sweep/points.csv");
  const size_t start = points.rfind("cmacsim run");
  const std::string command = points.substr(start, points.rfind('"') - start);
  check_outcome(shell("cd sweep; " + command + " --backend core --no-report"), 0);
  check_predictions("sweep/point-4/predictions.csv", "expected/recommended.csv");
}

BOOST_AUTO_TEST_CASE(a_sweep_runs_again_into_its_folder) {
  check_outcome(
      cmacsim({"explore", "sweep.toml", "--out", "sweep", "--backend", "tlm", "--no-report"}), 0,
      {"points: 4"});
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_CASE(its_firmware_runs_on_model_and_rtl, ReleasedProject) {
  check_outcome(cmacsim({"cosim", std::string(kStored) + "/../train_and_test.elf", "--scenario",
                         "plain.toml", "--no-report"}),
                0, {"0 value mismatches, 0 cycle mismatches"});
  BOOST_TEST(figure("/firmware/exit_status") == 0);
  BOOST_TEST(figure("/profile/recalls") == 100);
}

}  // namespace cmacsim::tests
