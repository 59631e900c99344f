#include <boost/algorithm/string/replace.hpp>
#include <boost/crc.hpp>

#include "surface.hpp"

namespace cmacsim::tests {
namespace {

constexpr const char* kWeights = "first/weights.cmac";

struct Trained : Surface {
  Trained() { check_outcome(run({"training.order=file"}, {"--out", "first"}), 0); }

  std::vector<double> predict(const std::string& table, const std::string& weights = kWeights) {
    check_outcome(cmacsim({"predict", weights, table, "--out", "new"}), 0);
    return column("new/predictions.csv");
  }

  ToolResult predict_with(const std::string& bytes) const {
    write("changed.cmac", bytes);
    return cmacsim({"predict", "changed.cmac", "surface.csv"});
  }

  // The weights file with one change, and a length and checksum to suit.
  std::string resealed(const std::string& from, const std::string& to) const {
    const std::string file = read(kWeights);
    BOOST_TEST_REQUIRE(file.find(from) != std::string::npos);
    const std::string body = boost::replace_first_copy(file.substr(file.find('\n') + 1), from, to);
    boost::crc_32_type crc;
    crc.process_bytes(body.data(), body.size());
    return fmt::format("cmacsim-weights 1 {} {:08x}\n{}", body.size(), crc.checksum(), body);
  }

  const std::string resume = std::string("training.resume=") + kWeights;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(weights_file, Trained)

BOOST_AUTO_TEST_CASE(predict_repeats_a_run_whatever_the_network) {
  const std::vector<Words> networks = {
      {"training.seed=9", "network.offsets=random", "network.hash=polynomial"},
      {"network.quantiser=quantiles", "network.basis=cubic", "accelerator.weight_bits=24"},
      {"network.layout=shared", "network.hash=remainder", "network.weights=701"},
      {"network.wrap=[true, false]", "network.offsets=[1, 3]", "network.cell_width=4"},
      {"data.targets=['z', 'y']", "network.levels=64", "network.thresholds=[[]]"}};
  for (const Words& network : networks) {
    check_outcome(run(network), 0);
    BOOST_TEST(predict("cmacsim-out/predictions.csv", "cmacsim-out/weights.cmac") ==
               column("cmacsim-out/predictions.csv"));
  }
}

BOOST_AUTO_TEST_CASE(predict_finds_columns_by_name_or_else_by_position) {
  write("plain.csv", "x,y\n0.25,0.5\n0.75,0.125\n");
  const std::vector<double> expected = predict("plain.csv");
  for (const char* text : {"site,Y,X\na,0.5,0.25\nb,0.125,0.75\n", "0.25 0.5\n0.75 0.125\n",
                           "0.25 0.5 7\n0.75 0.125 8\n"}) {
    write("other.csv", text);
    BOOST_TEST(predict("other.csv") == expected);
  }
  write("far.csv", "x,y\n2,0.5\n");
  check_outcome(cmacsim({"predict", kWeights, "far.csv"}), 0, {"x,y,predicted z\n2,", "clamped"});
  write("wrong.csv", "x,w\n0.25,0.5\n");
  check_outcome(cmacsim({"predict", kWeights, "wrong.csv"}), 2, {"wrong.csv", "\"y\""});
}

BOOST_AUTO_TEST_CASE(predict_reads_the_predictions_of_a_run_whatever_the_names) {
  const std::string text = table_text();
  const std::string rows = text.substr(text.find('\n') + 1);
  for (const char* header :
       {"", "-dp,=y,+z\n", "a,a,z\n", "\"# x\",\"# y\",z\n", "7,8,z\nV,V,V\n"}) {
    BOOST_TEST_CONTEXT(header) {
      write("surface.csv", header + rows);
      check_outcome(run({"data.inputs=[2, 1]", "network.levels=64"}), 0);
      BOOST_TEST(predict("cmacsim-out/predictions.csv", "cmacsim-out/weights.cmac") ==
                 column("cmacsim-out/predictions.csv"));
    }
  }
}

BOOST_AUTO_TEST_CASE(predict_gives_a_row_with_a_missing_input_no_prediction) {
  write("whole.csv", "x,y\n0.25,0.5\n0.75,0.125\n");
  const std::vector<double> expected = predict("whole.csv");
  write("gaps.csv", "x,y,z\n0.5,it's off,1\n0.25,0.5,\n-inf,0.5,1\n0.5,,1\n0.75,0.125,1\n");
  const std::string command = fmt::format("cmacsim predict {} gaps.csv --out new ", kWeights);
  const std::string offer = R"(--missing='-inf' --missing='it'\''s off' --missing '')";
  check_outcome(shell(command), 2, {"gaps.csv:4", "Add " + offer + " to"});
  check_outcome(shell(command + offer), 0, {"3 of 5 rows"});
  BOOST_TEST(read("new/predictions.csv") ==
             fmt::format("x,y,predicted z\n0.5,nan,nan\n0.25,0.5,{}\nnan,0.5,nan\n0.5,nan,nan\n"
                         "0.75,0.125,{}\n",
                         expected[0], expected[1]));
  write("none.csv", "x,y\n-999,0.5\n");
  check_outcome(cmacsim({"predict", kWeights, "none.csv", "--missing", "-999"}), 0,
                {"nan,0.5,nan"});
}

BOOST_AUTO_TEST_CASE(resumed_training_equals_unbroken_training) {
  check_outcome(run({"training.order=file", "training.epochs=13"}, {"--out", "whole"}), 0);
  for (const char* backend : {"core", "tlm"}) {
    // Another seed must not move the addresses.
    check_outcome(run({resume, "training.order=file", "training.epochs=3", "training.seed=5"},
                      {"--backend", backend}, "surface.csv"),
                  0, {"Went on from"});
    BOOST_TEST(read("cmacsim-out/predictions.csv") == read("whole/predictions.csv"));
    BOOST_CHECK_CLOSE(figure("/accuracy/reference_test_rmse"), figure("/accuracy/test_rmse"), 2);
    check_outcome(run({resume, "training.epochs=0"}, {"--backend", backend}), 0);
    BOOST_TEST(read("cmacsim-out/predictions.csv") == read("first/predictions.csv"));
  }
}

BOOST_AUTO_TEST_CASE(weights_of_another_network_are_refused) {
  check_outcome(run({resume, "network.overlays=16"}), 2, {"network.overlays", "trained with 8"});
  check_outcome(run({resume, "accelerator.weight_bits=12"}), 2, {"trained with 16"});
  check_outcome(run({resume, "data.targets=x"}), 2, {"other columns"});
}

BOOST_AUTO_TEST_CASE(damaged_files_are_refused_with_the_cause) {
  const std::string file = read(kWeights);
  check_outcome(predict_with(file.substr(0, file.size() - 1)), 2, {"cut short"});
  check_outcome(predict_with(file + "\n"), 2, {"too long"});
  for (const size_t place : {size_t{60}, file.size() / 2, file.size() - 1}) {
    std::string flipped = file;
    flipped[place] ^= 1;
    check_outcome(predict_with(flipped), 2, {"checksum"});
  }
  check_outcome(predict_with(boost::replace_first_copy(file, " 1 ", " 3 ")), 2, {"version 3"});
  check_outcome(predict_with(table_text()), 2, {"not a weights file"});
  check_outcome(predict_with(""), 2, {"not a weights file"});
  check_outcome(predict_with(resealed("\"offsets\":[[0", "\"offsets\":[[9")), 2, {"tables"});
  check_outcome(predict_with(resealed(":4096", ":8192")), 2, {"weights do not fit"});
  check_outcome(predict_with(resealed("\"inputs\":[0", "\"inputs\":[7")), 2, {"columns"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
