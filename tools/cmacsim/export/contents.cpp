#include "cmacsim/export/contents.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "cmacsim/export/values.hpp"
#include "cmacsim/export/vectors.hpp"
#include "cmacsim/network/compositions.hpp"
#include "cmacsim/scenario/scenario_file.hpp"
#include "cmacsim/target/flow.hpp"
#include "cmacsim/target/top_module.hpp"
#include "support/text.hpp"
#include "testbench/rtl_backend/rtl_accelerator.hpp"

namespace cmacsim::exporting {
namespace {

using testbench::read_source;
using testbench::SourceFile;

// Test rows from all over the table, and then the lowest and highest codes.
testbench::Samples vector_rows(const Rows& test, const Network& network) {
  constexpr size_t kAboutSoMany = 32;
  const size_t stride = (test.size() + kAboutSoMany - 1) / kAboutSoMany;
  const Rows rows = test.where([&](size_t row) { return row % stride == 0; });
  testbench::Samples samples{static_cast<uint32_t>(rows.size()), network.input_codes(rows),
                             network.target_codes(rows)};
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

std::string hex_lines(const std::vector<int32_t>& weights, uint32_t bits) {
  std::string text;
  for (const int32_t weight : weights) {
    fmt::format_to(std::back_inserter(text), "{:0{}x}\n", weight & cmac::largest(bits),
                   (bits + 3) / 4);
  }
  return text;
}

// The memory as the driver would leave it, in the files that the RTL's WEIGHTS_FILE names.
std::vector<SourceFile> bank_images(const Results& trained) {
  const cmac::Build& build = trained.design.build;
  std::vector banks(size_t{build.outputs} * build.banks, std::vector<int32_t>(build.bank_depth));
  const int32_t* weight = trained.network.weights.data();
  for (uint32_t n = 0; n < trained.network.combination.kept_networks; ++n) {
    const cmac::NetworkRegisters& part = trained.design.networks[n].registers;
    const uint32_t regions = build.shared ? 1 : part.overlay_count;
    for (uint32_t at = 0; at < part.output_count * regions; ++at) {
      const uint32_t region = at % regions;
      const uint32_t first = part.base + region / build.lanes * part.size;
      for (uint32_t word = first; word < first + part.size; ++word) {
        const uint32_t bank =
            at / regions * build.banks + (build.shared ? word : region) % build.banks;
        banks[bank][build.shared ? word / build.banks : word] = *weight++;
      }
    }
  }
  std::vector<SourceFile> files;
  files.reserve(banks.size());
  for (const std::vector<int32_t>& bank : banks) {
    files.push_back({fmt::format("weights/bank_{}_{:02}.hex", files.size() / build.banks,
                                 files.size() % build.banks),
                     hex_lines(bank, build.weight_bits)});
  }
  return files;
}

Values hardware_values(const Results& trained) {
  const cmac::Build& build = trained.design.build;
  return {{"SAMPLE_BITS", std::to_string(32 * std::max(build.stream_words, 1U))},
          {"RESULT_BITS", std::to_string(32 * build.outputs)},
          {"WEIGHT_BITS", std::to_string(build.weight_bits)},
          {"WEIGHTS", std::to_string(trained.network.weights.size())},
          {"RESET_CYCLES", std::to_string(testbench::RtlAccelerator::kResetCycles)}};
}

// The firmware's headers sit side by side, so that it needs no include path.
std::vector<SourceFile> firmware_files(cmac::Composition composition) {
  std::vector<SourceFile> files;
  const std::string algorithm = std::string("firmware/composite/") + traits_of(composition).header;
  for (const std::filesystem::path source :
       {"firmware/driver.hpp", "firmware/memory_map.hpp", "firmware/scaling.hpp",
        "firmware/classes.hpp", "firmware/packed_weights.hpp", "firmware/cmac.h",
        "firmware/cmac.cpp", "firmware/c_device.hpp", "firmware/gain.hpp",
        "rtl/generated/cmac_registers.h", "rtl/generated/cmac_registers.hpp",
        "firmware/composite/plan.hpp", "firmware/composite/numbers.hpp",
        "firmware/composite/resident_networks.hpp", algorithm.c_str()}) {
    std::string text = read_source(resource_dir(), source).text;
    for (const char* folder : {"#include \"firmware/composite/", "#include \"firmware/"})
      boost::replace_all(text, folder, "#include \"");
    // Another export's copy is the same file, which `#pragma once` cannot tell.
    if (text.find("\n#pragma once") != std::string::npos) {
      const std::string guard = "CMAC_" + boost::to_upper_copy(source.stem().string()) + "_HPP";
      boost::replace_first(text, "#pragma once", fmt::format("#ifndef {0}\n#define {0}", guard));
      text += "\n#endif\n";
    }
    files.push_back({"firmware" / source.filename(), text});
  }
  return files;
}

// With no target, only the clock constraint.
std::vector<SourceFile> target_files(const std::vector<SourceFile>& sources,
                                     const core::Design& design, const Target& target,
                                     double clock_mhz) {
  std::vector<SourceFile> files;
  for (SourceFile& file : flow_files(sources, design, target, clock_mhz)) {
    if (target.is_named || !starts_with(file.name, "device/")) files.push_back(std::move(file));
  }
  return files;
}

constexpr const char* kWrapperFile = "rtl/cmac_wrapper.v";
constexpr std::array kTemplates = {"Makefile",
                                   "cmac.core",
                                   "datasheet.md",
                                   "testbench/cmac_tb.sv",
                                   "firmware/example.cpp",
                                   "firmware/example_in_c.c",
                                   "firmware/network.h",
                                   "firmware/network.cpp",
                                   "firmware/network.hpp",
                                   "firmware/weights.hpp"};

}  // namespace

void reserve_export(const OutputFolder& folder, const Request& request,
                    const std::filesystem::path& rtl_dir, const Naming& named) {
  std::vector<std::string> names = {"files.f",      "registers.md", "resolved.toml",
                                    "results.json", "weights.cmac", "weights.hex"};
  for (const char* name : kTemplates) names.push_back(named(name));
  for (const char* list : kLists) names.push_back(list_file(list));
  for (const SourceFile& file : firmware_files(request.network.composition))
    names.push_back(file.name);
  for (const SourceFile& file : design_files({}, rtl_dir)) {
    // RTL that is exported onto itself stays as it is.
    if (rtl_dir.empty() || !folder.holds(file.name, rtl_dir / ".." / file.name))
      names.push_back(named(file.name));
  }
  names.push_back(named(kWrapperFile));
  const core::Design any_design{{}, {core::Descriptor{}}};
  for (const SourceFile& file : target_files({}, any_design, target_of(request.target), 1))
    names.push_back(named(file.name));
  folder.reserve(names);
}

std::vector<SourceFile> export_files(const Plan& plan, const Results& trained,
                                     const RunOptions& run, const Naming& named) {
  const cmac::Build& build = trained.design.build;
  const Target target = target_of(plan.scenario.target);
  std::vector<SourceFile> files = design_files(trained.design, run.rtl_dir);
  const size_t rtl_count = files.size();
  const SourceFile wrapper{kWrapperFile, verilog_wrapper(build)};
  for (SourceFile& file : target_files(files, trained.design, target, trained.figure("/clock/mhz")))
    files.push_back(std::move(file));
  files.push_back(wrapper);
  files.push_back({"files.f", lines(rtl_count, [&](size_t i) { return files[i].name; }) + '\n'});
  for (SourceFile& file : files) file = {named(file.name), named(file.text)};
  Values values = hardware_values(trained);
  values["CORE_FILES"] = lines(rtl_count, [&](size_t i) { return "      - " + files[i].name; });
  values.merge(device_values(target, trained));

  Vectors vectors =
      record_vectors(trained.design, trained.network, vector_rows(plan.data->test, trained.network),
                     vector_options(run));
  files.insert(files.end(), vectors.files.begin(), vectors.files.end());
  values.merge(vectors.values);
  values.merge(firmware_values(plan, trained));
  values.merge(datasheet_values(plan, trained));
  const bool keeps_weights = build.keep_weights;
  const std::vector<std::string> sections = {
      trained.figures.at("scenario").at("accelerator").at("bus"),
      keeps_weights ? "kept" : "cleared",
      build.stream_words != 0 ? "streams" : "no-streams",
      target.is_named ? "target" : "",
      plan.data->columns.classes().empty() ? "" : "classes",
      plan.data->columns.labels.empty() ? "" : "labels"};
  for (const std::string name : kTemplates) {
    const std::string text = read_source(resource_dir() / "tools/export", name + ".in").text;
    const std::string kept = keep_sections(text, sections);
    files.push_back(
        {named(name),
         fill_template(starts_with(name, "firmware/") ? named.in_firmware(kept) : named(kept),
                       values)});
  }
  for (SourceFile& file : keeps_weights ? bank_images(trained) : std::vector<SourceFile>())
    files.push_back(std::move(file));
  for (SourceFile& file : firmware_files(plan.scenario.network.composition))
    files.push_back(std::move(file));

  Json repeatable = trained.figures["scenario"];
  if (plan.resumed && plan.scenario.training.epochs == 0)
    repeatable["training"]["resume"] = "weights.cmac";
  std::ostringstream saved;
  write_weights_file(saved, plan.scenario, plan.data->columns, trained.network);
  files.insert(files.end(),
               {read_source(resource_dir() / "docs", "registers.md"),
                {"weights.hex", hex_lines(trained.network.weights, trained.network.weight_bits)},
                {"weights.cmac", saved.str()},
                {"resolved.toml", scenario_toml(repeatable, plan.request)},
                {"results.json", json_text(trained.figures, 2) + '\n'}});
  return files;
}

}  // namespace cmacsim::exporting
