#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cmacsim/commands/publish.hpp"
#include "cmacsim/expectations.hpp"
#include "cmacsim/processors.hpp"
#include "cmacsim/profile_files.hpp"
#include "cmacsim/resolve.hpp"
#include "cmacsim/result_files.hpp"
#include "cmacsim/results_json.hpp"
#include "cmacsim/scenario_file.hpp"
#include "rv32/elf_file.hpp"
#include "rv32/gdb_server.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

struct CosimOptions : CommonOptions {
  static constexpr uint64_t kNoPort = UINT64_MAX;

  std::string elf;
  std::vector<std::string> loads;
  uint64_t gdb_port = kNoPort;
};

Scenario cosim_scenario(const CosimOptions& options) {
  std::vector<std::string> settings;
  if (options.file.empty()) {
    settings = {"data.generator=robot-arm", "data.rows=1000",     "network.overlays=32",
                "network.levels=256",       "training.rate=0.25", "training.epochs=1",
                "accelerator.stream=true"};
  }
  settings.insert(settings.end(), options.settings.begin(), options.settings.end());
  Scenario scenario = load_scenario(options.file, settings);
  scenario.platform.cpu = Cpu::kRv32;
  return scenario;
}

// The firmware gets rows in RAM whether or not it reads them.
bool has_stand_in_data(const CosimOptions& options) {
  return options.file.empty() &&
         std::none_of(options.settings.begin(), options.settings.end(),
                      [](const std::string& setting) { return starts_with(setting, "data"); });
}

std::vector<testbench::InputFile> input_files(const std::vector<std::string>& loads) {
  std::vector<testbench::InputFile> inputs;
  for (const std::string& load : loads) {
    const size_t sign = load.find('=');
    if (sign == 0 || sign == std::string::npos) {
      throw InputError("--load " + load, "this names no variable", "Use --load SYMBOL=FILE");
    }
    inputs.push_back({load.substr(0, sign), load.substr(sign + 1)});
  }
  return inputs;
}

std::unique_ptr<rv32::GdbServer> listen_for_gdb(uint64_t port) try {
  if (port > UINT16_MAX) throw InputError("--gdb", "there is no such port", "Use 0 to 65535");
  auto server = std::make_unique<rv32::GdbServer>(port);
  fmt::print("Waiting for GDB on 127.0.0.1:{}\n", server->port());
  std::fflush(stdout);
  return server;
} catch (const std::system_error& error) {
  throw InputError("--gdb", error.what(), "Use another port, or 0 for a free one");
}

// Firmware's text must not drive the terminal.
void echo(char character) {
  const bool is_control = (character >= 0 && character < ' ') || character == '\x7F';
  if (character == '\r') return;
  std::cout.put(is_control && character != '\n' && character != '\t' ? '?' : character);
  if (character == '\n') std::cout.flush();
}

ExitStatus run_cosim(const CosimOptions& options) {
  RunOptions run = options.run_options();
  const bool debugs = options.gdb_port != CosimOptions::kNoPort;
  if (debugs && run.backend == Backend::kBoth) {
    CommonOptions on_model = options;
    on_model.backend = "tlm";
    run = on_model.run_options();
  }
  const Scenario given = cosim_scenario(options);
  UserFirmware firmware{options.elf, input_files(options.loads)};
  // Before the work of choosing a network.
  rv32::ElfFile(options.elf).require_fit(1024 * given.platform.rv32.ram_kib);
  check_accelerator(given);
  std::vector<std::filesystem::path> inputs = {options.elf, given.data.train, given.data.test};
  for (const testbench::InputFile& input : firmware.inputs) inputs.push_back(input.file);
  refuse_to_replace(inputs, options.out, result_files());

  ProgressBar bar;
  run.progress = bar.callback();
  OutputFolder folder(options.out);
  reserve_run_files(folder, options, given, {"uart.txt"});
  const Dataset data = load_dataset(given);
  check_expectation_names(given, data);
  refuse_uncheckable_bounds(given, Work::kFirmware, run.backend);
  const Scenario scenario = resolve(given, data, run.progress);
  bar.erase();

  if (options.trace) run.waveform = absolute(folder.staged("trace.fst"));
  run.rv32 = stage_profile_files(folder, options.log);
  std::ostream& uart = folder.open("uart.txt");
  char last = '\n';
  run.rv32.on_uart = [&](char character) {
    bar.erase();
    uart.put(last = character);
    echo(character);
  };
  const auto debugger = debugs ? listen_for_gdb(options.gdb_port) : nullptr;
  firmware.debugger = debugger.get();
  const Results results = run_user_firmware(scenario, data, run, firmware);
  if (last != '\n') echo('\n');
  Json json = results_json(scenario, data, results);
  if (has_stand_in_data(options)) {
    json["firmware"]["stand_in_data"] = true;
    json["notes"] = results.notes;
  }
  return publish({options, scenario, data, results, options.elf}, json, folder, bar);
}

}  // namespace

Command cosim_command() {
  const auto options = std::make_shared<CosimOptions>();
  std::vector<Option> list = {
      {"FIRMWARE", "", "A linked RV32 ELF file", &options->elf},
      {"--scenario", "FILE", "A scenario or a table, for the hardware and the data",
       &options->file},
      {"--load", "SYMBOL=FILE", "Put a file's bytes in a variable; repeatable", &options->loads},
      {"--gdb", "PORT", "Wait for GDB on 127.0.0.1; 0 picks a free port", &options->gdb_port},
      {"--backend",
       "NAME",
       "both (default), tlm or rtl",
       &options->backend,
       {"both", "tlm", "rtl"}},
      {"--log", "", "Write every marked recall to recalls.csv", &options->log}};
  for (Option& option : options->options(
           {"--set", "--out", "--rtl-dir", "--values-only", "--trace", "--no-report"})) {
    list.push_back(std::move(option));
  }
  return {"cosim", "Run your own RV32 firmware on the model and the RTL, and profile its recalls",
          "  cmacsim cosim firmware.elf --scenario scenarios/demo.toml\n"
          "  cmacsim cosim firmware.elf --load codes=codes.bin --set platform.bus_wait_states=2\n"
          "  cmacsim cosim firmware.elf --backend rtl --gdb 3333",
          list, [options] { return run_cosim(*options); }};
}

}  // namespace cmacsim
