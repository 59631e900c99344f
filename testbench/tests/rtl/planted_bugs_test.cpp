// The checker must notice a broken copy of the RTL, and say where it first differs.
#include "fixtures/edited_rtl.hpp"
#include "jobs.hpp"
#include "support/tool_runner.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

using namespace cmacsim;
using namespace cmacsim::testbench;

namespace {

struct PlantedBug {
  PlantedBug(const std::string& file, const std::string& right, const std::string& wrong) {
    files.edit(file, right, wrong);
    options.rtl_dir = folder.path();
  }

  SimulationResult run() const {
    return run_job(random_job(streaming_design(plain_settings()), 100, 1), options).simulation;
  }

  ScratchFolder folder;
  tests::EditedRtl files{folder.path()};
  SimulationOptions options;
};

bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_wrong_value) {
  PlantedBug rtl("cmac_adder_tree.sv", "fresh_q ? beat_sum :", "fresh_q ? beat_sum + 1'b1 :");
  const Comparison comparison = rtl.run().comparison.value();
  BOOST_TEST(comparison.value_mismatches > 0);
  BOOST_TEST(comparison.cycle_mismatches == 0);
  BOOST_TEST(has(comparison.first_mismatch, "result 0 of operation 0: the model has 0 in cycle"));
  BOOST_TEST(has(comparison.first_mismatch, "the RTL has 1 in cycle"));
  rtl.options.values_only = true;
  BOOST_TEST(!rtl.run().passed());
}

BOOST_AUTO_TEST_CASE(a_result_one_cycle_late) {
  PlantedBug rtl("cmac_result_port.sv", "      .push_i, .data_i({streamed_i, tlast_i, sums_i}),",
                 "      .push_i(late_push), .data_i(late),");
  rtl.files.edit("cmac_result_port.sv", "  logic valid,",
                 "logic late_push; logic [OUTPUTS*SUM_BITS+1:0] late;\n"
                 "always_ff @(posedge clk_i) {late_push, late} <= "
                 "{push_i && rst_ni, streamed_i, tlast_i, sums_i};\n  logic valid,");
  const Comparison comparison = rtl.run().comparison.value();
  BOOST_TEST(comparison.cycle_mismatches > 0);
  BOOST_TEST(comparison.value_mismatches == 0);
  // The late result holds up the read that waits for it, and so the next command.
  BOOST_TEST(has(comparison.first_mismatch, "NEXT_RESULT"), comparison.first_mismatch);
  BOOST_TEST(comparison.end_cycles.at(1).rtl == comparison.end_cycles.at(1).model + 1);
  rtl.options.values_only = true;
  BOOST_TEST(rtl.run().passed());
}

BOOST_AUTO_TEST_CASE(a_pipeline_that_never_starts_is_reported_and_does_not_hang) {
  const SimulationResult result =
      PlantedBug("cmac_scheduler.sv", "assign start_o = valid_i", "assign start_o = 1'b0").run();
  BOOST_TEST(has(result.failure, "the read of 0x00e0 had no proper response"), result.failure);
  BOOST_TEST(has(result.comparison->first_mismatch, "the RTL has none"));
}

BOOST_AUTO_TEST_CASE(a_flat_copy_with_its_own_file_list_is_what_runs) {
  PlantedBug rtl("cmac_adder_tree.sv", "fresh_q ? beat_sum :", "fresh_q ? beat_sum + 1'b1 :");
  const ScratchFolder flat;
  SourceFile list{"files.f", ""};
  for (SourceFile source : read_rtl(rtl.folder.path())) {
    source.name = std::filesystem::path(source.name).filename();
    list.text += source.name + '\n';
    write_sources({source, list}, flat.path());
  }
  rtl.options.rtl_dir = flat.path();
  const Comparison comparison = rtl.run().comparison.value();
  BOOST_TEST(comparison.value_mismatches > 0);
  BOOST_TEST(comparison.cycle_mismatches == 0);
}

BOOST_AUTO_TEST_CASE(an_assertion_names_a_broken_assumption) {
  PlantedBug rtl("cmac_core.sv", ".pop_i(start)", ".pop_i(start || accept)");
  rtl.options.assertions = true;
  BOOST_TEST(has(rtl.run().failure, "an assertion in the RTL failed"));
}

BOOST_AUTO_TEST_CASE(a_syntax_error_is_reported_with_its_file) {
  BOOST_CHECK_EXCEPTION(PlantedBug("cmac_queue.sv", "endmodule", "end").run(), ToolError,
                        [](const ToolError& error) { return has(error.what(), "cmac_queue.sv:"); });
}
