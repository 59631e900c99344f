#include "cmacsim/profile_files.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cmacsim/profile_json.hpp"

namespace cmacsim {
namespace {

constexpr const char* kDivergenceFile = "divergence.fst";
constexpr const char* kRecallsFile = "recalls.csv";
constexpr const char* kPerfettoFile = "perfetto.json";

}  // namespace

testbench::Rv32Options stage_profile_files(OutputFolder& folder, bool log) {
  testbench::Rv32Options options;
  options.divergence_waveform = absolute(folder.staged(kDivergenceFile));
  if (!log) return options;
  std::ostream& out = folder.open(kRecallsFile);
  out << fmt::format("index,command,start_cycle,instructions,end_to_end,{},commands",
                     fmt::join(testbench::kShareNames, ","))
      << std::endl;  // nothing may wait in the buffer when the back ends fork
  options.on_recall = [&folder, &out](const testbench::RecallProfile& recall) {
    out << fmt::format("{},{},{},{},{},{},{}\n", recall.index, recall.commands.front().command,
                       recall.began, recall.instructions, recall.end_to_end,
                       fmt::join(recall.shares, ","), recall.commands.size());
    if (!out) folder.check(kRecallsFile);
  };
  return options;
}

void write_perfetto_trace(OutputFolder& folder, const Results& results, double clock_mhz) {
  if (!results.rv32 || !results.design || results.rv32->firmware.profile.recalls == 0) return;
  folder.open(kPerfettoFile) << perfetto_trace(results.rv32->firmware.profile,
                                               results.design->build, clock_mhz)
                             << '\n';
}

}  // namespace cmacsim
