// A subcommand, described without CLI11 so that only main.cpp compiles it.
// To add one, write cli/<name>.cpp, declare it below and list it in main.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace cmacsim {

enum ExitStatus { kExitPass = 0, kExitFail = 1, kExitBadInput = 2 };

struct Option {
  std::string name;        // "--out", or "FILE" for a required argument
  std::string value_name;  // "DIR"
  std::string help;
  // A bool is a flag, and a list takes the option many times.
  std::variant<bool*, std::string*, std::vector<std::string>*, uint64_t*, double*> target;
  std::vector<std::string> choices{};
};

struct Command {
  std::string name;
  std::string summary;
  std::string examples;
  std::vector<Option> options;
  std::function<ExitStatus()> run;  // owns what the options point to
};

Command run_command();
Command predict_command();
Command cosim_command();
Command scenarios_command();
Command inspect_command();
Command verify_command();
Command explore_command();
Command worker_command();
Command synth_command();
Command export_command();
Command calibrate_command();

}  // namespace cmacsim
