#include "cmacsim/export/contents.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "cmacsim/export/vectors.hpp"
#include "cmacsim/report.hpp"
#include "cmacsim/scenario_file.hpp"
#include "cmacsim/weights_file.hpp"
#include "testbench/rtl_backend/rtl_accelerator.hpp"

namespace cmacsim::exporting {
namespace {

using testbench::read_source;
using testbench::SourceFile;

// Test rows from all over the table, and then the lowest and highest codes.
testbench::Samples vector_rows(const Trained& trained) {
  constexpr size_t kAboutSoMany = 32;
  const size_t stride = (trained.data.test.size() + kAboutSoMany - 1) / kAboutSoMany;
  const Rows rows = trained.data.test.where([&](size_t row) { return row % stride == 0; });
  testbench::Samples samples{static_cast<uint32_t>(rows.size()), trained.network.input_codes(rows),
                             trained.network.target_codes(rows)};
  for (const uint16_t code : {0, UINT16_MAX}) {
    samples.codes.resize(++samples.rows * rows.input_count, code);
  }
  samples.targets.resize(samples.rows * rows.target_count);
  return samples;
}

// The user's own RTL has to agree with the model on the vectors. Where its cycles need not, the
// vectors take theirs from it.
testbench::SimulationOptions vector_options(const RunOptions& run) {
  testbench::SimulationOptions options;
  options.backend = run.rtl_dir.empty() ? Backend::kTlm : Backend::kBoth;
  options.rtl_dir = run.rtl_dir;
  options.values_only = run.values_only || run.backend == Backend::kRtl;
  return options;
}

std::string weight_image(const ScaledNetwork& network) {
  std::string text;
  for (const int32_t weight : network.weights) {
    fmt::format_to(std::back_inserter(text), "{:0{}x}\n",
                   weight & cmac::largest(network.weight_bits), (network.weight_bits + 3) / 4);
  }
  return text;
}

Values hardware_values(const Trained& trained) {
  const cmac::Build& build = trained.design.build;
  std::vector<std::string> parameters;
  for (const auto& [name, value] : testbench::rtl_parameters(trained.design)) {
    parameters.push_back(fmt::format("      .{}({})", name, value));
  }
  return {{"PARAMETERS", fmt::to_string(fmt::join(parameters, ",\n"))},
          {"SAMPLE_BITS", std::to_string(32 * std::max(build.stream_words, 1U))},
          {"RESULT_BITS", std::to_string(32 * build.outputs)},
          {"WEIGHT_BITS", std::to_string(build.weight_bits)},
          {"WEIGHTS", std::to_string(trained.network.weights.size())},
          {"RESET_CYCLES", std::to_string(testbench::RtlAccelerator::kResetCycles)}};
}

// The driver's headers sit side by side, so that it needs no include path.
SourceFile driver_file(const char* folder, const std::string& name) {
  return {"firmware/" + name,
          boost::replace_all_copy(read_source(resource_dir() / folder, name).text,
                                  "#include \"firmware/", "#include \"")};
}

}  // namespace

std::vector<SourceFile> export_files(const Trained& trained, const RunOptions& run) {
  Values values = hardware_values(trained);
  std::vector<SourceFile> files = testbench::read_rtl(run.rtl_dir);
  const auto add_template = [&](const std::string& name) {
    const std::string text = read_source(resource_dir() / "tools/export", name + ".in").text;
    files.push_back({name, fill_template(text, values)});
  };
  for (SourceFile& file : files) file.name.insert(0, "rtl/");
  add_template("rtl/cmac_top.sv");
  values["CORE_FILES"] = lines(files.size(), [&](size_t i) { return "      - " + files[i].name; });
  files.push_back({"files.f", lines(files.size(), [&](size_t i) { return files[i].name; }) + '\n'});

  Vectors vectors = record_vectors(trained.design, trained.network.weights, vector_rows(trained),
                                   vector_options(run));
  files.insert(files.end(), vectors.files.begin(), vectors.files.end());
  values.merge(vectors.values);
  values.merge(firmware_values(trained));
  values.merge(datasheet_values(trained));
  for (const char* name :
       {"Makefile", "cmac.core", "datasheet.md", "testbench/cmac_tb.sv", "firmware/example.cpp",
        "firmware/network.hpp", "firmware/weights.hpp"}) {
    add_template(name);
  }

  std::ostringstream saved;
  write_weights_file(saved, trained.scenario, trained.data.columns, trained.network);
  files.insert(files.end(), {driver_file("firmware", "driver.hpp"),
                             driver_file("firmware", "memory_map.hpp"),
                             driver_file("rtl/generated", "cmac_registers.hpp"),
                             read_source(resource_dir() / "tools/export", "firmware/scaling.hpp"),
                             read_source(resource_dir() / "docs", "registers.md"),
                             {"weights.hex", weight_image(trained.network)},
                             {"weights.cmac", saved.str()},
                             {"resolved.toml", scenario_toml(trained.scenario)},
                             {"results.json", json_text(trained.results, 2) + '\n'}});
  return files;
}

}  // namespace cmacsim::exporting
