#include "surface.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_SUITE(bad_input, Surface)

BOOST_AUTO_TEST_CASE(a_fault_in_a_scenario_is_named_with_its_line) {
  const std::vector<std::pair<std::string, Words>> cases = {
      {"[network]\noverlay = 8", {"Did you mean network.overlays?"}},
      {"[netwrok]\nlevels = 8", {"Did you mean network.levels?"}},
      {"[accelerator.stages]\nhash = 7", {"Did you mean accelerator.stages.hash_unit?"}},
      {"[network]\nrate = 0.5", {"Did you mean training.rate?"}},
      {"[training]\nlearning_rate = 0.5", {"Did you mean training.rate?"}},
      {"[training]\nrate = 3", {"cannot be 3", "from 0 to 2"}},
      {"[training]\nrate = nan", {"cannot be nan"}},
      {"[training]\nepochs = 2.5", {"a whole number"}},
      {"[training]\nepochs = -1", {"a whole number"}},
      {"[training]\nrate = 0,5", {"Write TOML"}},
      {"[training]\ncenter = \"yes\"", {"true or false"}},
      {"[training]\nmomentum = 0.1", {"--backend reference"}},
      {"[network]\nhash = \"crc\"", {"\"mixed\" or \"polynomial\""}},
      {"[network]\nlevels = [8, 8, 8]", {"3 entries for 2 inputs"}},
      {"[network]\nrange = [1, 0]", {"low under high"}},
      {"[network]\nthresholds = [2, 1]", {"a rising list"}},
      {"[network]\nwrap = true", {"give its network.range"}},
      {"[network]\nweights = 1000", {"power of two"}},
      {"[accelerator]\nlanes = 3", {"power of two"}},
      {"[accelerator]\ninputs = 1", {"needs 2 inputs"}},
      {"[expect]\n\"accuracy.test_rsme\" = {max = 1}", {"Did you mean accuracy.test_rmse?"}},
      {"[expect]\n\"accuracy.test_rmse\" = 1", {"max = "}},
      {"\ndata.noise = 1", {"only a data.generator"}},
  };
  for (const auto& [text, parts] : cases) {
    write("bad.toml", "data.train = \"surface.csv\"\n" + text + "\n");
    check_outcome(run({}, {}, "bad.toml"), 2, parts + Words{"bad.toml:3: "});
    BOOST_TEST(!exists("cmacsim-out"));
  }
}

BOOST_AUTO_TEST_CASE(a_compressed_table_is_refused_as_not_text) {
  check_outcome(shell("gzip surface.csv"), 0);
  check_outcome(run({}, {}, "surface.csv.gz"), 2, {"not a text table. Unpack it"});
}

BOOST_AUTO_TEST_CASE(faults_on_the_command_line) {
  check_outcome(cmacsim({}), 2, {"Usage"});
  check_outcome(cmacsim({"train"}), 2, {"train"});
  check_outcome(cmacsim({"run"}), 2, {"FILE"});
  check_outcome(run({}, {}, "missing.toml"), 2, {"missing.toml"});
  check_outcome(run({}, {"--backend", "fpga"}), 2, {"fpga", "tlm"});
  check_outcome(run({}, {"--log"}), 2, {"--log", "--backend"});
  check_outcome(run({}, {"--backend", "core", "--trace"}), 2, {"--trace"});
  check_outcome(run({}, {"--backend", "rtl", "--rtl-dir", "nowhere"}), 2, {"nowhere"});
  check_outcome(run({}, {"--out", "surface.csv"}), 2, {"cannot write", "--out"});
  check_outcome(run({"network.overlays"}), 2, {"section.key=VALUE"});
  check_outcome(run({"network.hash=\xff"}), 2, {"network.hash cannot be"});
  check_outcome(run({"network.overlays=many"}), 2, {"--set: network.overlays cannot be"});
  check_outcome(run({"data.generator=leg"}, {}, shipped_scenario("demo")), 2, {"robot-arm"});
}

BOOST_AUTO_TEST_CASE(faults_in_a_table) {
  write("ragged.csv", table_text() + "1,2\n3,4,5\n");
  check_outcome(run({}, {}, "ragged.csv"), 2, {"ragged.csv:402"});
  write("nan.csv", table_text() + "1,NaN,2\n");
  check_outcome(run({}, {}, "nan.csv"), 2, {"nan.csv:402", "NaN"});
  write("short.csv", "x,y\n1,2\n3,5\n2,1\n");
  check_outcome(run({}, {}, "short.csv"), 2, {"only 3", "data.test"});
  check_outcome(run({"data.targets=w"}), 2, {"\"w\""});
}

BOOST_AUTO_TEST_CASE(a_reference_that_diverges_fails) {
  check_outcome(run({"training.rate=2", "training.momentum=0.99", "training.epochs=200"},
                    {"--backend", "reference"}),
                1, {"diverged"});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
