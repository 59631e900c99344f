// The mutation tool, on a draw small enough for the quick suite.
#include "fixtures/workspace.hpp"

namespace cmacsim::tests {

BOOST_FIXTURE_TEST_CASE(mutants_are_caught_only_where_the_build_has_their_logic, Workspace) {
  const std::string mutation = CMACSIM_SOURCE_DIR "/tools/mutation";
  const Words command = {CMACSIM_PYTHON, "-B", mutation, "--program", CMACSIM_PROGRAM};
  // The least build has few features, so some mutants must survive it.
  check_outcome(
      tool(command + Words{"--quick", "--count", "10", "--build", "least", "--json", "fates.json"}),
      1, {"Drew 10 of", "survived"});
  size_t caught = 0;
  for (const nlohmann::json& mutant : nlohmann::json::parse(read("fates.json"))) {
    BOOST_TEST(mutant["before"] != mutant["after"]);
    caught += mutant["fate"] == "caught";
  }
  BOOST_TEST(caught > 0);
  check_outcome(tool(command + Words{"--only", "nonsense"}), 2, {"no mutant nonsense"});
}

// Without its reset, `b_o` could show its power-up value. `a_i && b_i` adds nothing to `a_i`.
BOOST_FIXTURE_TEST_CASE(only_mutants_of_redundant_logic_are_proved_equivalent, Workspace) {
  write("prove.py", R"py(
import sys
sys.path.insert(0, sys.argv[1])
from mutation.mutants import all_mutants
from mutation.proof import prove

source = """module cmac_accelerator #(parameter int WIDE = 0) (
    input logic clk_i, input logic rst_ni, input logic a_i, input logic b_i,
    output logic a_o, output logic b_o, output logic c_o
);
  always_ff @(posedge clk_i) a_o <= a_i || (a_i && b_i);
  always_ff @(posedge clk_i) b_o <= rst_ni && b_o;
  assign c_o = WIDE != 0 && b_i;
endmodule
"""
drawn = [each for each in all_mutants("cmac_accelerator.sv", source) if each.operator == "term dropped"]
builds = [{"name": f"wide{wide}", "rtl_parameters": {"WIDE": wide}} for wide in (0, 1)]
proved = prove({"cmac_accelerator.sv": source}, dict(enumerate(drawn)), builds)
print(f"{len(proved)} of {len(drawn)}:", sorted(drawn[number].after for number in proved))
)py");
  check_outcome(tool({CMACSIM_PYTHON, "-B", "prove.py", CMACSIM_SOURCE_DIR "/tools"}), 0,
                {R"py(2 of 8: ["a_i || (a_i && 1'b1)", "a_i || 1'b0"])py"});
}

}  // namespace cmacsim::tests
