#include "support/unlisted_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/text.hpp"

namespace cmacsim {
namespace {

// A file's first bytes start with one text and hold another.
struct Signature {
  std::string_view start;
  std::string_view part{};
};

// These have no results.json beside them.
const std::map<std::string, Signature> kLoneSignatures = {
    {"inspect.json", {"{\n  \"inspect\": {\n"}},
    {"runs.json", {"[\n{\"name\":", "\"held_out\":"}},
    {"coefficients.json", {"{\n  \"area\": {\n", "\"clock\": {\n"}}};

constexpr Signature kWaveformSignature = {{"\0\0\0\0\0\0\0\x01\x49", 9}, "fstWriter"};

const std::map<std::string, Signature> kResultSignatures = {
    {"report.html", {"<!DOCTYPE html>", " cmacsim</title>"}},
    {"weights.cmac", {"cmacsim-weights "}},
    {"starting-weights.cmac", {"cmacsim-weights "}},
    {"free_run.csv", {"step,", "free-run "}},
    {"slopes.csv", {"", " / d "}},
    {"control.csv", {"time (s),", " effort ("}},
    {"operations.csv", {"index,kind,start_cycle,end_cycle,result"}},
    {"recalls.csv", {"index,command,start_cycle,instructions,end_to_end,"}},
    {"points.csv", {"point,", ",pareto,meets_limits,recommended,confirmed,status,reason,rerun\n"}},
    {"perfetto.json", {R"({"displayTimeUnit":"ns","traceEvents":)"}},
    {"trace.fst", kWaveformSignature},
    {"divergence.fst", kWaveformSignature}};

// Opens nothing that could block, or that leads elsewhere.
std::ifstream open_plain_file(const std::filesystem::path& file) {
  return std::ifstream(is_regular_file(symlink_status(file)) ? file : "", std::ios::binary);
}

bool has_signature(const std::filesystem::path& file, const Signature& signature) {
  std::string head(1 << 16, '\0');
  head.resize(open_plain_file(file).read(head.data(), head.size()).gcount());
  return starts_with(head, signature.start) && head.find(signature.part) != head.npos;
}

// The name is a likely one for a user's file, so every cell must be as cmacsim prints a number.
bool is_predictions_table(const std::filesystem::path& file) {
  std::ifstream lines = open_plain_file(file);
  std::string line;
  std::getline(lines, line);
  if (line.find(",predicted ") == line.npos && line.find(",\"predicted ") == line.npos) {
    return false;
  }
  while (std::getline(lines, line)) {
    std::istringstream cells(line);
    for (std::string cell; std::getline(cells, cell, ',');) {
      if (fmt::format("{}", std::strtod(cell.c_str(), nullptr)) != cell) return false;
    }
  }
  return true;
}

// The keys of a scenario that is laid out as cmacsim writes one, and otherwise null.
nlohmann::json written_scenario(const std::filesystem::path& file) {
  std::ifstream lines = open_plain_file(file);
  nlohmann::json sections;
  std::string section;
  for (std::string line; std::getline(lines, line);) {
    if (line.empty()) continue;
    if (line.front() == '[' && line.back() == ']') {
      section = line.substr(1, line.size() - 2);
      sections[section] = nlohmann::json::object();
      continue;
    }
    const size_t sign = line.find(" = ");
    if (sign == line.npos || line[0] == '#' || !nlohmann::json::accept(line.substr(sign + 3))) {
      return nullptr;
    }
    sections[section][line.substr(0, sign)] = nlohmann::json::parse(line.substr(sign + 3));
  }
  return sections;
}

// Null if the folder has none of cmacsim's.
nlohmann::json written_results(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / "results.json";
  if (!has_signature(file, {"{\n  \"format\": 1,\n", "\n  \"verdict\": \""})) return nullptr;
  const nlohmann::json results = nlohmann::json::parse(open_plain_file(file), nullptr, false);
  return results.is_object() ? results : nullptr;
}

}  // namespace

std::vector<std::string> recognise_unlisted_files(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  const auto take_if = [&](const std::string& name, bool is_recognised) {
    if (is_recognised) names.push_back(name);
  };
  const nlohmann::json results = written_results(folder);
  const auto take_all = [&](const auto& signatures, const std::string& suffix) {
    for (const auto& [name, signature] : signatures) {
      take_if(name + suffix, has_signature(folder / (name + suffix), signature));
    }
  };
  for (const std::string suffix : {"", ".old"}) {
    const std::string predictions = "predictions.csv" + suffix;
    take_if(predictions, is_predictions_table(folder / predictions));
    take_all(kLoneSignatures, suffix);
    if (!results.is_null()) take_all(kResultSignatures, suffix);
  }
  if (results.is_null()) return names;

  names.emplace_back("results.json");
  // results.json repeats the scenario, so an edit shows.
  const nlohmann::json scenario = results.value("scenario", nlohmann::json::object());
  for (const char* name : {"resolved.toml", "recommended.toml"}) {
    take_if(name, written_scenario(folder / name) == scenario);
  }
  for (const char* name :
       {"sweep-base.toml", "sweep-base.toml.old", "resolved.toml.old", "recommended.toml.old"}) {
    take_if(name, !written_scenario(folder / name).is_null());
  }
  // Firmware may print anything, so only the files beside it speak for these.
  const auto is_taken = [&](const char* name) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  const nlohmann::json::json_pointer cpu("/platform/cpu");
  take_if("uart.txt", scenario.contains(cpu) && scenario[cpu] == "rv32" &&
                          !is_taken("predictions.csv") && !is_taken("control.csv"));
  take_if("uart.txt.old", is_taken("perfetto.json.old"));
  return names;
}

}  // namespace cmacsim
