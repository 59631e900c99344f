#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "cmacsim/cli/command.hpp"
#include "support/cleanup.hpp"
#include "support/suggestion.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

CLI::Option* declare(CLI::App& app, const Option& option, bool& flag) {
  return app.add_flag(option.name, flag, option.help);
}

CLI::Option* declare(CLI::App& app, const Option& option, std::vector<std::string>& list) {
  return app.add_option(option.name, list, option.help)->allow_extra_args(false);
}

template <class Value>
CLI::Option* declare(CLI::App& app, const Option& option, Value& value) {
  return app.add_option(option.name, value, option.help)->take_last();
}

void add_command(CLI::App& app, const Command& command) {
  CLI::App& subcommand = *app.add_subcommand(command.name, command.summary);
  subcommand.footer("Examples:\n" + command.examples);
  for (const Option& option : command.options) {
    CLI::Option* declared = std::visit(
        [&](auto* target) { return declare(subcommand, option, *target); }, option.target);
    declared->option_text(option.value_name.empty() ? " " : option.value_name);
    if (declared->get_positional()) declared->required();
    if (!option.choices.empty()) declared->check(CLI::IsMember(option.choices));
  }
}

void check_command_name(const std::string& given, const std::vector<Command>& commands) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == given) return;
    names.emplace_back(command.name);
  }
  throw std::invalid_argument("there is no command " + in_quotes(given) + ". " +
                              suggestion(given, names, "cmacsim --help lists them."));
}

ExitStatus run_command_line(int argc, char** argv) {
  const std::vector<Command> commands = {run_command(),       predict_command(),  cosim_command(),
                                         scenarios_command(), inspect_command(),  verify_command(),
                                         explore_command(),   worker_command(),   synth_command(),
                                         export_command(),    calibrate_command()};
  CLI::App app("Trains a CMAC on a cycle-exact model of its accelerator, and on the RTL.",
               "cmacsim");
  app.set_version_flag("--version", "cmacsim " CMACSIM_VERSION);
  app.require_subcommand(0, 1);
  for (const Command& command : commands) add_command(app, command);
  app.footer(
      "Examples:\n"
      "  cmacsim run scenarios/demo.toml\n"
      "  cmacsim run samples.csv\n"
      "  cmacsim run --help\n\n"
      "Exit status: 0 pass, 1 a mismatch or a failed expectation, 2 bad input.");
  if (argc > 1 && argv[1][0] != '-') check_command_name(argv[1], commands);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kExitPass : kExitBadInput;
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return command.run();
  }
  std::cerr << app.help();
  return kExitBadInput;
}

}  // namespace
}  // namespace cmacsim

int main(int argc, char** argv) try {
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then reported like a full disk
  cmacsim::clean_up_on_signals();
  const cmacsim::ExitStatus status = cmacsim::run_command_line(argc, argv);
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  return status;
} catch (const std::bad_alloc&) {
  std::cerr << "cmacsim: out of memory. Use fewer rows or weights.\n";
  return cmacsim::kExitBadInput;
} catch (const std::exception& error) {
  std::cerr << "cmacsim: " << error.what() << '\n';
  return cmacsim::kExitBadInput;
}
