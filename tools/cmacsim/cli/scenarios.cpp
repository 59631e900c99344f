#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "cmacsim/cli/command.hpp"
#include "support/errors.hpp"
#include "support/suggestion.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim {
namespace {

std::map<std::string, std::filesystem::path> shipped_scenarios() {
  const std::filesystem::path folder = resource_dir() / "scenarios";
  std::map<std::string, std::filesystem::path> scenarios;
  for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(folder)) {
    if (file.extension() != ".toml") continue;
    scenarios[file.lexically_relative(folder).replace_extension()] = file;
  }
  return scenarios;
}

// The first sentence of the comment that opens the file.
std::string opening_sentence(const std::filesystem::path& scenario) {
  std::ifstream file(scenario);
  std::string comment;
  for (std::string line; std::getline(file, line) && line.rfind("# ", 0) == 0;) {
    comment += line.substr(2) + ' ';
  }
  constexpr size_t kShortest = 12;  // passes over a label such as "T1."
  return comment.substr(0, comment.find(". ", kShortest));
}

ExitStatus list_or_copy(const std::string& wanted) {
  const auto scenarios = shipped_scenarios();
  if (wanted.empty()) {
    for (const auto& [name, file] : scenarios)
      fmt::print("{:<28}{}\n", name, opening_sentence(file));
    return kExitPass;
  }
  if (scenarios.count(wanted) == 0) {
    std::vector<std::string> names;
    names.reserve(scenarios.size());
    for (const auto& each : scenarios) names.push_back(each.first);
    throw InputError(wanted, "there is no such scenario",
                     suggestion(wanted, names, "`cmacsim scenarios` lists them"));
  }
  const std::filesystem::path copy = scenarios.at(wanted).filename();
  if (std::filesystem::exists(copy)) {
    throw InputError(copy.string(), "the file already exists", "Move it away first");
  }
  std::filesystem::copy_file(scenarios.at(wanted), copy);
  fmt::print("Wrote {}\n", copy.string());
  return kExitPass;
}

}  // namespace

Command scenarios_command() {
  const auto wanted = std::make_shared<std::string>();
  return {"scenarios",
          "List the shipped scenarios, or copy one to edit",
          "  cmacsim scenarios\n  cmacsim scenarios --copy demo && cmacsim run demo.toml",
          {{"--copy", "NAME", "Copy this scenario into the current folder", wanted.get()}},
          [wanted] { return list_or_copy(*wanted); }};
}

}  // namespace cmacsim
