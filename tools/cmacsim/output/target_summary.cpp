#include "cmacsim/output/target_summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "support/text.hpp"

namespace cmacsim {
namespace {

std::string area_text(const Json& area) {
  const auto count = [&](const char* name) { return area.at(name).get<uint64_t>(); };
  if (area.contains("area_um2")) {
    return fmt::format("{:.3g} mm2, of which {:.3g} are {} modelled memory macros; {} flip-flops",
                       count("area_um2") / 1e6, count("macros_um2") / 1e6, count("ram_blocks"),
                       count("flip_flops"));
  }
  std::vector<std::string> parts;
  for (const auto& [name, label] : {std::pair("logic_cells", "logic cells"),
                                    {"ram_blocks", "RAM blocks"},
                                    {"dsp_blocks", "DSP blocks"},
                                    {"single_port_rams", "single-port RAMs"}}) {
    if (count(name) == 0) continue;
    const Json capacity = area.at("capacity").value(name, Json());
    parts.push_back(fmt::format("{}{} {}", count(name),
                                capacity.is_null() ? "" : " of " + capacity.dump(), label));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

// The largest first.
std::string shares_text(const std::multimap<double, std::string, std::greater<>>& parts) {
  constexpr double kLeastShown = 0.03;
  double whole = 0;
  for (const auto& [size, name] : parts) whole += size;
  std::vector<std::string> shares;
  for (const auto& [size, name] : parts) {
    if (size >= kLeastShown * whole)
      shares.push_back(fmt::format("{} {:.0f}%", name, 100 * size / whole));
  }
  return fmt::to_string(fmt::join(shares, ", "));
}

std::string footprint_lines(const Json& area, bool is_measured) {
  const Json& fmax = area.at("fmax_mhz");
  std::string clock = is_measured ? "not placed, so no clock rate" : "no clock rate";
  if (!fmax.is_null()) {
    const std::string how = area.value("placed", false)
                                ? fmt::format("after routing, in a wrapper of {} more cells",
                                              area["wrapper_cells"].dump())
                                : "before layout";
    clock = is_measured ? fmt::format("{:.1f} MHz {}", fmax.get<double>(), how)
                        : fmt::format("about {:.0f} MHz", fmax.get<double>());
  }
  std::multimap<double, std::string, std::greater<>> blocks;
  for (const auto& block : area.at("area_by_block").items())
    blocks.emplace(block.value(), block.key());
  return labelled(is_measured ? "Synthesis" : "Estimate",
                  fmt::format("{}: {}; {}", area.value("device", ""), area_text(area), clock)) +
         labelled("", "logic by block: " + shares_text(blocks)) +
         (fmax.is_null() ? "" : labelled("", "critical path: " + area.value("critical_path", "")));
}

std::string energy_lines(const Json& energy) {
  std::multimap<double, std::string, std::greater<>> parts;
  for (const auto& [member, suffix] : {std::pair("by_block", ""), {"by_memory", "'s macros"}}) {
    const Json members = energy.value(member, Json::object());
    for (const auto& part : members.items())
      parts.emplace(part.value()["recall_nj"], part.key() + suffix);
  }
  const double recall = energy.at("recall_nj");
  return labelled("Energy",
                  fmt::format(
                      "{:.3g} nJ a recall, {:.0f}% of it in clock pins; {:.3g} nJ a training step",
                      recall, 100 * energy["clock"].value("recall_nj", 0.0) / recall,
                      energy.value("train_nj", 0.0))) +
         labelled("", "a recall by block: " + shares_text(parts));
}

std::string time_line(const Json& results) {
  const std::string source = clock_source(results);
  if (source.empty() || !results.contains("latency")) return "";
  const double mhz = results["clock"]["mhz"];
  const auto worst_ns = [&](const char* path) {
    return 1000 * results["latency"][path].value("max", 0.0) / mhz;
  };
  return labelled(
      "Time",
      fmt::format(
          "a recall takes {:.0f} ns at worst, and {:.0f} as the firmware sees it, at {:g} MHz, {}",
          worst_ns("recall"), worst_ns("end_to_end"), mhz, source));
}

}  // namespace

std::string clock_source(const Json& results) {
  const std::string source = results.value("/clock/source"_json_pointer, "assumed");
  const Json fmax = results.value("/synthesis/fmax_mhz"_json_pointer, Json());
  if (source == "assumed") return "";
  if (source == "target") return "which the design reaches";
  if (fmax.is_null()) return "which you set";
  return fmax >= results["clock"]["mhz"] ? "which you set and the design reaches"
                                         : "which you set and the design does not reach";
}

std::string target_lines(const Json& results) {
  if (!results.contains("estimate")) return "";
  const Json& guess = results["estimate"];
  const bool is_measured = results.contains("synthesis");
  const bool has_target = results["scenario"].contains("target");
  std::string text;
  if (is_measured || has_target)
    text += footprint_lines(is_measured ? results["synthesis"] : guess, is_measured);
  if (!has_target) {
    const Json& part = guess["smallest_part"];
    text += labelled(
        "Fits",
        part.is_null()
            ? "by estimate, it fits no known FPGA; target.device = \"osu018\" takes any size"
            : fmt::format("by estimate, the smallest known part that it fits is the {}; set "
                          "target.device to check",
                          part.get<std::string>()));
  }
  if (const Json share = results["memory"].value("untrained_share", Json()); !share.is_null())
    text += labelled("Memory", fmt::format("{:.0f}% of the weights are never trained",
                                           100 * share.get<double>()));
  return text + time_line(results) +
         (results.contains("energy") ? energy_lines(results["energy"]) : "");
}

}  // namespace cmacsim
