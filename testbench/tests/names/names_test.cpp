// Classes, categories, and tables with too many inputs.
#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <cmath>

#include "firmware/classes.hpp"
#include "fixtures/workspace.hpp"
#include "testbench/random/dice.hpp"

namespace cmacsim::tests {
namespace {

struct Named : Workspace {
  // `row` makes a line from two random numbers.
  void table(const std::string& header, const std::function<std::string(double, double)>& row,
             int rows = 800) const {
    testbench::Dice dice(1);
    std::string text = header + '\n';
    for (int n = 0; n < rows; ++n) {
      const double a = dice.unit();
      text += row(a, dice.unit()) + '\n';
    }
    write("t.csv", text);
  }

  void states() const {
    table("a,gear,state", [](double a, double b) {
      const bool is_high = b > 0.5;
      return fmt::format("{:.4f},{},{}", a, is_high ? "high" : "low",
                         a < 0.2                ? "idle"
                         : (a < 0.6) == is_high ? "=run"
                                                : "stall \"x\"");
    });
  }

  ToolResult run(const Words& settings = {}, const std::string& file = "t.csv") const {
    return cmacsim(with_settings({"run", file, "--backend", "core", "--no-report"}, settings));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(names, Named)

BOOST_AUTO_TEST_CASE(each_pattern_is_read_as_its_own_class) {
  for (uint32_t classes = 2; classes <= cmac::kMaxClasses; ++classes) {
    const uint32_t outputs = cmac::outputs_for(classes);
    for (uint32_t number = 0; number < classes; ++number) {
      int32_t results[cmac::kMaxOutputs] = {};
      for (uint32_t i = 0; i < outputs; ++i)
        results[i] = 100'000'000 * cmac::class_pattern(number, i, outputs);
      BOOST_TEST_REQUIRE(cmac::class_of(results, classes, 1) == number);
    }
    const int32_t untrained[cmac::kMaxOutputs] = {};
    BOOST_TEST(cmac::class_of(untrained, classes, classes - 1) == classes - 1);
  }
}

BOOST_AUTO_TEST_CASE(names_are_classified_saved_predicted_and_resumed) {
  states();
  check_outcome(cmacsim({"run", "t.csv", "--backend", "tlm", "--out", "first"}), 0,
                {"commonest class", "Confusion"});
  const nlohmann::json accuracy = results("first")["accuracy"];
  BOOST_TEST(accuracy["test_accuracy"] > 0.97);
  BOOST_TEST(accuracy["baseline_test_accuracy"] < 0.5);
  double right = 0;
  for (size_t i = 0; i < 3; ++i) right += accuracy["confusion"][i][i].get<double>();
  BOOST_CHECK_CLOSE(right / figure("/rows/test", "first"), accuracy["test_accuracy"].get<double>(),
                    1e-9);
  BOOST_TEST(read("first/report.html").find("Confusion matrix") != std::string::npos);
  BOOST_TEST(read("first/predictions.csv").find(",=run") == std::string::npos);

  check_outcome(run({}, "first/resolved.toml"), 0);
  BOOST_TEST((read("cmacsim-out/weights.cmac") == read("first/weights.cmac")));
  check_outcome(run({"training.resume=first/weights.cmac", "training.epochs=0",
                     "data.test=first/predictions.csv"}),
                0);
  BOOST_TEST((read("cmacsim-out/predictions.csv") == read("first/predictions.csv")));

  write("new.csv", "gear,a\nLOW,0.1\nhigh,0.4\n");
  check_outcome(cmacsim({"predict", "first/weights.cmac", "new.csv"}), 0,
                {"0.1,low,idle\n", "0.4,high,'=run\n"});
  write("new.csv", "gear,a\nlow,0.1\nreverse,0.4\n");
  check_outcome(cmacsim({"predict", "first/weights.cmac", "new.csv"}), 2,
                {"new.csv:3", "\"reverse\"", "not seen in training"});
}

BOOST_AUTO_TEST_CASE(letter_case_and_separators_make_no_difference) {
  states();
  check_outcome(run(), 0);
  const nlohmann::json clean = results()["accuracy"]["confusion"];
  std::string text = read("t.csv");
  boost::replace_all(text, ",", ";");
  boost::replace_last(text, "idle", "Idle.");
  boost::replace_last(text, "high", " HIGH");
  write("t.csv", "Test log\n\n" + text);
  check_outcome(run(), 0);
  BOOST_TEST(results()["accuracy"]["confusion"] == clean);
  boost::replace_last(text, ";low;", ";lwo;");
  write("t.csv", text);
  check_outcome(run(), 0, {"\"lwo\" on line"});
  boost::replace_last(text, ";low;", ";;");
  write("t.csv", text);
  check_outcome(run(), 2, {"\"gear\" is empty", "data.missing=[\"\"]"});
  check_outcome(run({"data.missing=['']"}), 0, {"Skipped 1 of"});
}

BOOST_AUTO_TEST_CASE(numbers_can_be_declared_and_there_are_up_to_32_classes) {
  table(
      "a,b,cell",
      [](double a, double b) {
        return fmt::format("{:.4f},{:.4f},{}", a, b, int(a * 8) * 100 + int(b * 4));
      },
      3000);
  const Words given = {"network.overlays=16", "network.levels=256", "training.epochs=4"};
  check_outcome(run(given + Words{"data.classes=true"}), 0);
  BOOST_TEST(results()["accuracy"]["classes"].size() == 32U);
  BOOST_TEST(figure("/accuracy/test_accuracy") > 0.9);
  check_outcome(run({"data.classes=true", "data.targets=a"}), 2, {"too many"});
  write("t.csv", read("t.csv") + "0.5,0.5,4\n");
  check_outcome(run({"data.classes=true"}), 2, {"33 classes"});
}

BOOST_AUTO_TEST_CASE(one_category_teaches_nothing_of_another) {
  table("gear,a,y", [](double a, double b) {
    return fmt::format("{},{:.4f},{}", int(b * 3) + 1, a, b < 1.0 / 3 ? 5 : 0);
  });
  for (const char* basis : {"network.basis=binary", "network.basis=linear"}) {
    check_outcome(run({"data.categories=gear", "training.center=false", "network.hash=none",
                       "network.overlays=16", "network.levels=32", "training.epochs=2", basis}),
                  0);
    write("new.csv", "gear,a\n2,0.5\n1.0,0.5\n");
    check_outcome(cmacsim({"predict", "cmacsim-out/weights.cmac", "new.csv"}), 0, {"2,0.5,0\n"});
  }
}

BOOST_AUTO_TEST_CASE(free_text_and_identifiers_are_left_out) {
  table("a,batch id,seen,y,comment", [](double a, double b) {
    return fmt::format("{:.4f},B{},word{:.0f},{:.4f},{}", a, int(b * 9), b * 1e6, a * a,
                       b < 0.5 ? "fine" : "odd");
  });
  check_outcome(run({"network.overlays=4"}), 0);
  BOOST_TEST(results()["scenario"]["data"]["inputs"] == nlohmann::json({"a"}));
  BOOST_TEST(results()["scenario"]["data"]["targets"] == nlohmann::json({"y"}));
}

BOOST_AUTO_TEST_CASE(a_sweep_ranks_by_the_error_rate_and_its_firmware_gives_the_class) {
  states();
  const Words sweep = {"explore",   "t.csv",
                       "--backend", "tlm",
                       "--set",     "explore.network.levels=[1,64]",
                       "--set",     "network.overlays=4",
                       "--set",     "network.weights=256"};
  check_outcome(cmacsim(with_settings(sweep, {"limits.rmse=1"})), 2, {"limits.error_rate"});
  check_outcome(cmacsim(with_settings(sweep, {"limits.error_rate=0.1"})), 0,
                {"validation accuracy"});
  BOOST_TEST(figure("/scenario/network/levels/0") == 64);
  BOOST_TEST(read("cmacsim-out/report.html").find("Validation error rate") != std::string::npos);

  check_outcome(cmacsim({"export", "cmacsim-out", "--backend", "tlm", "--out", "x"}), 0);
  BOOST_TEST(read("x/firmware/example.cpp").find("classify(") != std::string::npos);
  write("x/firmware/CMakeLists.txt",
        boost::replace_all_copy(read(CMACSIM_SOURCE_DIR "/firmware/rv32/template/CMakeLists.txt"),
                                "main.cpp", "example.cpp network.cpp"));
  check_outcome(shell("cmake -G Ninja -S x/firmware -B b -DCMACSIM_DIR=" CMACSIM_SOURCE_DIR
                      " && cmake --build b\n"
                      "cmacsim cosim b/firmware.elf --scenario x/resolved.toml --backend tlm "
                      "--no-report --out c"),
                0);
}

BOOST_AUTO_TEST_CASE(a_wide_table_is_refused_with_its_best_columns) {
  testbench::Dice dice(2);
  std::string header;
  for (int i = 1; i <= 30; ++i) header += fmt::format("c'{},", i);
  table(header + "y", [&](double a, double b) {
    std::string row;
    for (int i = 1; i <= 30; ++i)
      row += fmt::format("{:.4f},", i == 23 ? a : i == 7 ? b : dice.unit());
    return row + fmt::format("{:.4f}", 3 * std::cos(6.28 * a) + b);
  });
  const ToolResult refused = run();
  check_outcome(refused, 2, {"30 columns", "variance: \"c'23\""});
  BOOST_TEST(refused.output.find("%, \"c'7\"") == refused.output.find('%'));
  const size_t from = refused.output.find("--set ");
  check_outcome(shell("cmacsim inspect t.csv --set network.overlays=4 --set network.levels=4 " +
                      refused.output.substr(from, refused.output.find(" to the command") - from)),
                0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
