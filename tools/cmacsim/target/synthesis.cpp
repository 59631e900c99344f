#include "cmacsim/target/synthesis.hpp"

#include <fmt/format.h>

#include <fstream>
#include <regex>

#include "cmacsim/target/cell_counts.hpp"
#include "cmacsim/target/flow.hpp"
#include "cmacsim/target/top_module.hpp"
#include "support/errors.hpp"
#include "support/tool_cache.hpp"
#include "support/tool_runner.hpp"

namespace cmacsim {
namespace {

// The tools work towards the fastest clock whatever they are asked for.
constexpr double kAskedMhz = 100;

std::string tool_versions(const Device& device) {
  return run_tool({"yosys", "-V"}).output +
         (device.is_placed()  ? run_tool({"nextpnr-ice40", "--version"}).output
          : device.is_cells() ? run_tool({"sta", "-version"}).output
                              : "");
}

[[noreturn]] void tool_failed(const std::string& tool, const std::string& output) {
  constexpr size_t kMostShown = 2000;
  throw ToolError(fmt::format("{} failed:\n{}", tool,
                              output.substr(output.size() - std::min(output.size(), kMostShown))));
}

// Runs each step in a folder with the flow's files, or takes its answer from the cache.
class Workshop {
 public:
  Workshop(const core::Design& design, const Target& target, const SynthesisOptions& options)
      : target_(target), device_(*target.device), options_(options) {
    std::vector<testbench::SourceFile> files = design_files(design, options.rtl_dir);
    for (testbench::SourceFile& file : flow_files(files, design, target, kAskedMhz))
      files.push_back(std::move(file));
    testbench::write_sources(files, scratch_.path());
    if (target.library) {
      create_symlink(absolute(target.library->file), scratch_.path() / kLibraryLink);
      files.push_back(testbench::read_source(scratch_.path(), kLibraryLink));
    }
    key_ = tool_versions(device_) + testbench::fingerprint(files, design);
  }

  // The netlist is kept, so its cells are counted afresh: a macro's area depends on more keys.
  std::filesystem::path netlist() {
    std::filesystem::path entry = cache_entry("synthesis", key_ + kMapped);
    if (exists(entry)) return entry;
    map();
    store_in_cache(scratch_.path() / kMapped, entry);
    return entry;
  }

  Json mapping() {
    return cached("mapping", [&] {
      map();
      Json answer = {{"multipliers", std::stoi(read(kMultiplierCount))}};
      if (device_.is_placed()) answer["packed"] = pack(kMapped);
      if (device_.is_cells()) answer.update(time());
      return answer;
    });
  }

  Json placement() {
    return cached("placement", [&] {
      map();
      run(wrap_command());
      Json answer = {{"packed", pack(kWrapped)}};
      if (answer["packed"] <= device_.capacity.logic_cells) answer.update(route());
      return answer;
    });
  }

 private:
  template <class Step>
  Json cached(const std::string& name, Step step) {
    const std::filesystem::path entry = cache_entry("synthesis", key_ + name);
    if (!exists(entry)) {
      testbench::write_sources({{"answer.json", step().dump()}}, scratch_.path());
      store_in_cache(scratch_.path() / "answer.json", entry);
    }
    return Json::parse(std::ifstream(entry));
  }

  void announce(const std::string& step) const {
    if (options_.on_step) options_.on_step(step);
  }

  std::string run(const ToolCommand& command) const {
    const ToolResult result = run_tool(command, scratch_.path());
    if (result.status != 0) tool_failed(command.front(), result.output);
    return result.output;
  }

  std::string read(const char* name) const {
    return testbench::read_source(scratch_.path(), name).text;
  }

  void map() const {
    if (exists(scratch_.path() / kMapped)) return;
    announce("synthesising for " + target_.name());
    run(map_command());
  }

  uint32_t pack(const char* netlist) const {
    ToolCommand command = placer_command(device_, netlist);
    command.emplace_back("--pack-only");
    run(command);
    return Json::parse(read(kRouted)).at("utilization").at("ICESTORM_LC").at("used");
  }

  Json route() const {
    constexpr int kTimedOut = 124;
    announce("placing and routing on " + target_.name());
    ToolCommand command = route_command(device_, kAskedMhz);
    command.insert(command.begin(), {"timeout", "--foreground", "15m"});
    command.emplace_back("--timing-allow-fail");
    const ToolResult result = run_tool(command, scratch_.path());
    if (result.status == kTimedOut)
      throw ToolError("nextpnr had not routed the design after 15 minutes; make it smaller");
    if (result.output.find("ERROR: Unable to") != std::string::npos) return Json::object();
    if (result.status != 0) tool_failed("nextpnr-ice40", result.output);
    const Json report = Json::parse(read(kRouted));
    Json answer = {{"fmax", report.at("fmax").front().at("achieved")}, {"path", ""}};
    for (const Json& path : report.at("critical_paths")) {
      if (path.at("from") != path.at("to")) continue;  // from or to a pin
      answer["path"] = path_between(
          cells::read_netlist(scratch_.path() / kWrapped, "cmac_pin_wrapper", kClockPort),
          path.at("path").front().at("to").at("cell"), path.at("path").back().at("to").at("cell"));
    }
    return answer;
  }

  // OpenSTA's exit status says nothing.
  Json time() const {
    const std::string report = run(timing_command());
    const auto find = [&](const char* pattern) {
      std::smatch match;
      if (report.find("Error") != std::string::npos ||
          !std::regex_search(report, match, std::regex(pattern)))
        tool_failed("sta", report);
      return match.str(1);
    };
    const double slack_ns = std::stod(find(R"((\S+) +slack \()"));
    return {{"fmax", 1000 / (1000 / kAskedMhz - slack_ns)},
            {"path", path_between(cells::read_netlist(scratch_.path() / kMapped, kTop, kClockPort),
                                  find(R"(Startpoint: (\S+))"), find(R"(Endpoint: (\S+))"))}};
  }

  const Target& target_;
  const Device& device_;
  const SynthesisOptions& options_;
  ScratchFolder scratch_;
  std::string key_;
};

void take_timing(const Json& answer, Synthesis& synthesis) {
  if (!answer.contains("fmax")) return;
  synthesis.fmax_mhz = answer["fmax"];
  synthesis.critical_path = answer["path"];
}

}  // namespace

void require_tools(const Target& target) { tool_versions(*target.device); }

Synthesis synthesise(const core::Design& design, const Target& target,
                     const SynthesisOptions& options) {
  const Device& device = *target.device;
  Workshop workshop(design, target, options);
  const std::filesystem::path netlist = workshop.netlist();
  const Json mapping = workshop.mapping();
  Synthesis result = count_cells(cells::read_netlist(netlist, kTop, kClockPort), target);
  result.netlist = netlist;
  result.multipliers = mapping.at("multipliers");
  take_timing(mapping, result);
  if (device.is_placed()) {
    const uint32_t packed = mapping.at("packed");
    for (auto& [block, area] : result.area_by_block) area *= 1.0 * packed / result.used.logic_cells;
    result.used.logic_cells = packed;
    result.wrapper_cells = pin_wrapper_cells(design.build);
  }
  result.misfit = shortage(result, device);
  if (!device.is_placed() || !options.places || !result.misfit.empty()) return result;
  const Json placement = workshop.placement();
  result.wrapper_cells = placement.at("packed").get<uint32_t>() - result.used.logic_cells;
  take_timing(placement, result);
  result.misfit = shortage(result, device);
  if (result.misfit.empty() && !result.fmax_mhz) {
    result.misfit = fmt::format(
        "its logic cells fill {:.0f}% of the {}, and nextpnr found no placement",
        100.0 * placement.at("packed").get<double>() / device.capacity.logic_cells, device.name);
  }
  return result;
}

Json synthesis_json(const Synthesis& synthesis, const Target& target) {
  const bool placed = target.device->is_placed() && synthesis.fmax_mhz;
  Json json = footprint_json(synthesis, target);
  json.update({{"fits", synthesis.misfit.empty()},
               {"placed", placed},
               {"luts", synthesis.luts},
               {"multipliers", synthesis.multipliers}});
  if (!placed) json["wrapper_cells"] = 0;
  if (!target.is_named)
    json["device"] = placed ? "iCE40 HX8K" : target.device->is_placed() ? "iCE40" : "ECP5";
  return json;
}

}  // namespace cmacsim
