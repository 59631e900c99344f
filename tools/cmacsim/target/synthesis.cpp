#include "cmacsim/target/synthesis.hpp"

#include <fmt/format.h>

#include "support/errors.hpp"
#include "support/tool_cache.hpp"
#include "support/tool_runner.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim {
namespace {

using nlohmann::json;

constexpr uint64_t kHx8kRamBits = uint64_t{kHx8kRamBlocks} * 4096;

struct Ice40 {
  const char* name;
  const char* mapping;  // Yosys's command
  const char* option;   // nextpnr's
  const char* package;
  const char* aim_mhz;
  uint32_t logic_cells, ram_blocks, dsp_blocks, single_port_rams;
};
constexpr Ice40 kHx8k{"iCE40 HX8K",    "synth_ice40",  "--hx8k", "ct256", "100",
                      kHx8kLogicCells, kHx8kRamBlocks, 0,        0};
constexpr Ice40 kUp5k{
    "iCE40 UP5K", "synth_ice40 -device u -dsp -spram", "--up5k", "sg48", "50", 5280, 30, 8, 4};

// Runs each step in a folder with the sources, or takes its answer from the cache.
class Workshop {
 public:
  Workshop(const core::Design& design, const SynthesisOptions& options)
      : design_(design),
        options_(options),
        part_(options.flow == SynthesisFlow::kUp5k ? kUp5k : kHx8k),
        read_(yosys_read_script(design, options.rtl_dir)) {
    std::vector<testbench::SourceFile> sources = testbench::read_rtl(options.rtl_dir);
    sources.push_back(testbench::read_source(resource_dir() / "rtl", kWrapper));
    testbench::write_sources(sources, scratch_.path());
    key_ = run({"yosys", "-V"}) + run({"nextpnr-ice40", "--version"}) +
           testbench::fingerprint(sources, design);
  }

  const Ice40& part() const { return part_; }

  json ecp5() {
    const std::string script = mapping_script("synth_ecp5", "proc; flatten; ");
    return cached(script, [&] { return map("ECP5", script); });
  }

  json ice40() {
    return cached(ice40_script(), [&] {
      json answer = map("iCE40", ice40_script());
      answer["packed"] = pack("bare.json");
      return answer;
    });
  }

  // The wrapper is mapped around the finished netlist, so what is placed is what was counted.
  // Later versions of Yosys leave a $scopeinfo for each module, which nextpnr 0.4 tries to place.
  json ice40_placed() {
    const cmac::Build& build = design_.build;
    const std::string script = fmt::format(
        "read_rtlil bare.il; setattr -mod -set blackbox 1 {0}; read_verilog -sv {1}; "
        "chparam -set SAMPLE_BITS {2} -set RESULT_BITS {3} -set BUS {4} cmac_pin_wrapper; "
        "hierarchy -top cmac_pin_wrapper; proc; "
        "synth_ice40 -top cmac_pin_wrapper -run flatten:check; setattr -mod -unset blackbox ={0}; "
        "blackbox =A:whitebox; flatten; hierarchy -top cmac_pin_wrapper; "
        "delete t:$scopeinfo; write_json wrapped.json",
        testbench::kTopModule, kWrapper, 32 * std::max(build.stream_words, 1U), 32 * build.outputs,
        build.bus);
    return cached(ice40_script() + script, [&] {
      if (!exists(scratch_.path() / "bare.il")) map("iCE40", ice40_script());
      yosys(script);
      json answer = {{"packed", pack("wrapped.json")}};
      if (answer["packed"] <= part_.logic_cells) answer["fmax"] = route("wrapped.json");
      return answer;
    });
  }

 private:
  static constexpr const char* kWrapper = "synthesis/cmac_pin_wrapper.sv";

  template <class Step>
  json cached(const std::string& recipe, Step step) {
    const std::filesystem::path entry = cache_entry("synthesis", key_ + recipe);
    if (!std::filesystem::exists(entry)) {
      testbench::write_sources({{"answer.json", step().dump()}}, scratch_.path());
      store_in_cache(scratch_.path() / "answer.json", entry);
    }
    return json::parse(testbench::read_source(entry.parent_path(), entry.filename()).text);
  }

  // nextpnr wants the library's cells empty, but ABC9 needs their timing to map the wrapper.
  std::string ice40_script() const {
    // Yosys prefers flip-flops for a short queue, even where the weights leave every RAM block
    // free.
    constexpr const char* kQueuesInBlocks = "setattr -set ram_style \"block\" m:*_queue.*; ";
    const bool spare_blocks = part_.single_port_rams != 0 && design_.build.single_port;
    return mapping_script(part_.mapping, spare_blocks ? kQueuesInBlocks : "") +
           "; write_rtlil bare.il; blackbox =A:whitebox; write_json bare.json";
  }

  // The families' scripts stop before their last step, which only renames and takes long.
  // Multipliers are counted on the flat design, which `when_flat` must make if the script has not
  // yet.
  std::string mapping_script(const char* family, const char* when_flat = "") const {
    // Those with no constant operand: Yosys also makes a $mul of an index such as network * WIDTH.
    constexpr const char* kMultipliers =
        "t:$mul %ci1:+[A] w:* %i %co1:+[A] t:$mul %ci1:+[B] w:* %i %co1:+[B] %i t:$mul %i";
    return fmt::format(
        "{0}; {1} -top {2} -run :coarse; {3}opt; wreduce; peepopt; opt_clean; "
        "tee -o multipliers.txt select -count {4}; {1} -top {2} -run coarse:check; "
        "tee -o mapped.json stat -json",
        read_, family, testbench::kTopModule, when_flat, kMultipliers);
  }

  void announce(const std::string& step) const {
    if (options_.on_step) options_.on_step(step);
  }

  std::string run(const std::vector<std::string>& command) const {
    constexpr size_t kMostShown = 2000;
    const ToolResult result = run_tool(command, scratch_.path());
    if (result.status == 0) return result.output;
    const size_t from = result.output.size() - std::min(result.output.size(), kMostShown);
    throw ToolError(fmt::format("{} failed:\n{}", command.front(), result.output.substr(from)));
  }

  json read_json(const char* name) const {
    return json::parse(testbench::read_source(scratch_.path(), name).text);
  }

  void yosys(const std::string& script) const {
    testbench::write_sources({{"script.ys", script}}, scratch_.path());
    run({"yosys", "-q", "script.ys"});
  }

  json map(const char* family, const std::string& script) const {
    announce(fmt::format("synthesising for {}", family));
    yosys(script);
    return {
        {"multipliers", std::stoi(testbench::read_source(scratch_.path(), "multipliers.txt").text)},
        {"cells", read_json("mapped.json").at("design").at("num_cells_by_type")}};
  }

  void nextpnr(const char* netlist, std::vector<std::string> command) const {
    command.insert(command.begin(),
                   {"nextpnr-ice40", part_.option, "--package", part_.package, "--json", netlist});
    run(command);
  }

  uint32_t pack(const char* netlist) const {
    nextpnr(netlist, {"--pack-only", "--report", "packed.json"});
    return read_json("packed.json").at("utilization").at("ICESTORM_LC").at("used");
  }

  double route(const char* netlist) const {
    announce(fmt::format("placing and routing on an {}", part_.name));
    nextpnr(netlist, {"--freq", part_.aim_mhz, "--timing-allow-fail", "--report", "routed.json"});
    return read_json("routed.json").at("fmax").front().at("achieved");
  }

  const core::Design& design_;
  const SynthesisOptions& options_;
  const Ice40& part_;
  ScratchFolder scratch_;
  std::string read_;
  std::string key_;
};

uint32_t count_cells(const json& answer, const std::string& prefix) {
  uint32_t total = 0;
  for (const auto& [type, count] : answer.at("cells").items()) {
    if (type.rfind(prefix, 0) == 0) total += count.get<uint32_t>();
  }
  return total;
}

Synthesis from_ice40(const json& answer) {
  Synthesis result;
  result.device = "iCE40";
  result.logic_cells = answer.at("packed");
  result.luts = count_cells(answer, "SB_LUT4");
  result.flip_flops = count_cells(answer, "SB_DFF");
  result.ram_blocks = count_cells(answer, "SB_RAM40_4K");
  result.dsp_blocks = count_cells(answer, "SB_MAC16");
  result.single_port_rams = count_cells(answer, "SB_SPRAM256KA");
  result.multipliers = answer.at("multipliers");
  return result;
}

Synthesis from_ecp5(const json& answer) {
  constexpr uint32_t kLutsInCarrySlice = 2;
  constexpr uint32_t kLutsInRamSlices = 6;
  Synthesis result;
  result.device = "ECP5";
  result.luts = count_cells(answer, "LUT4");
  result.logic_cells = result.luts + kLutsInCarrySlice * count_cells(answer, "CCU2C") +
                       kLutsInRamSlices * count_cells(answer, "TRELLIS_DPR16X4");
  result.flip_flops = count_cells(answer, "TRELLIS_FF");
  result.ram_blocks = count_cells(answer, "DP16KD") + count_cells(answer, "PDPW16KD");
  result.dsp_blocks = count_cells(answer, "MULT18X18D");
  result.multipliers = answer.at("multipliers");
  return result;
}

}  // namespace

std::string yosys_read_script(const core::Design& design, const std::filesystem::path& rtl_dir,
                              const std::string& read_flags) {
  std::string script = fmt::format("read_verilog -defer -sv {}", read_flags);
  for (const testbench::SourceFile& source : testbench::read_rtl(rtl_dir))
    script += " ./" + source.name;
  script += "; chparam";
  for (const auto& [name, value] : testbench::rtl_parameters(design)) {
    script += fmt::format(" -set {} {}", name, value);
  }
  return fmt::format("{} {}", script, testbench::kTopModule);
}

Synthesis synthesise(const core::Design& design, const SynthesisOptions& options) {
  Workshop workshop(design, options);
  const uint64_t bits = design.physical_words() * design.build.outputs * design.build.weight_bits;
  const bool ecp5_if_too_large = options.flow == SynthesisFlow::kPlace;
  if (options.flow == SynthesisFlow::kEcp5 || (ecp5_if_too_large && bits > kHx8kRamBits)) {
    return from_ecp5(workshop.ecp5());
  }
  Synthesis result = from_ice40(workshop.ice40());
  const Ice40& part = workshop.part();
  if (options.flow != SynthesisFlow::kIce40 && result.logic_cells <= part.logic_cells &&
      result.ram_blocks <= part.ram_blocks && result.dsp_blocks <= part.dsp_blocks &&
      result.single_port_rams <= part.single_port_rams) {
    const json placed = workshop.ice40_placed();
    if (placed.contains("fmax")) {
      result.device = part.name;
      result.wrapper_cells = placed.at("packed").get<uint32_t>() - result.logic_cells;
      result.fmax_mhz = placed.at("fmax");
    }
  }
  return ecp5_if_too_large && !result.fmax_mhz ? from_ecp5(workshop.ecp5()) : result;
}

Json synthesis_json(const Synthesis& synthesis) {
  return {{"device", synthesis.device},
          {"placed", synthesis.fmax_mhz.has_value()},
          {"logic_cells", synthesis.logic_cells},
          {"luts", synthesis.luts},
          {"flip_flops", synthesis.flip_flops},
          {"ram_blocks", synthesis.ram_blocks},
          {"dsp_blocks", synthesis.dsp_blocks},
          {"single_port_rams", synthesis.single_port_rams},
          {"multipliers", synthesis.multipliers},
          {"wrapper_cells", synthesis.wrapper_cells},
          {"fmax_mhz", synthesis.fmax_mhz ? Json(*synthesis.fmax_mhz) : Json()}};
}

}  // namespace cmacsim
