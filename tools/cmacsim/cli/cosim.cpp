#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "cmacsim/cli/publish.hpp"
#include "cmacsim/experiment/on_target.hpp"
#include "cmacsim/experiment/own_firmware.hpp"
#include "cmacsim/scenario/scenario_file.hpp"
#include "gdb/gdb_server.hpp"
#include "rv32/elf_file.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

struct CosimOptions : CommonOptions {
  static constexpr uint64_t kNoPort = UINT64_MAX;

  std::string elf;
  std::vector<std::string> loads;
  uint64_t gdb_port = kNoPort;
};

bool sets_any_of(const CosimOptions& options, std::initializer_list<const char*> starts) {
  return std::any_of(
      options.settings.begin(), options.settings.end(), [&](const std::string& setting) {
        return std::any_of(starts.begin(), starts.end(),
                           [&](const char* start) { return starts_with(setting, start); });
      });
}

Request cosim_request(const CosimOptions& options) {
  std::vector<std::string> settings;
  if (options.file.empty() && !sets_any_of(options, {"control.plant", "network.output_range"})) {
    settings = {"data.generator=robot-arm", "data.rows=1000",     "network.overlays=32",
                "network.levels=256",       "training.rate=0.25", "training.epochs=1",
                "accelerator.stream=true"};
  }
  settings.insert(settings.end(), options.settings.begin(), options.settings.end());
  // The user's firmware is the only run.
  const Request request = without(load_request(options.file, settings),
                                  {"variants.", "charts.", "expect.variants.", "inspect."});
  return with_overrides(request, {{"platform.cpu", "rv32"}});
}

// The firmware gets rows in RAM whether or not it reads them.
bool has_stand_in_data(const CosimOptions& options) {
  return options.file.empty() &&
         !sets_any_of(options, {"data", "control.plant", "network.output_range"});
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

ExitStatus run_cosim(CosimOptions options) {
  const bool debugs = options.gdb_port != CosimOptions::kNoPort;
  if (debugs && options.backend == "both") options.backend = "tlm";
  const Request request = cosim_request(options);
  testbench::Firmware firmware{options.elf, input_files(options.loads)};
  // Before the work of choosing a network.
  rv32::ElfFile(options.elf).require_fit(1024 * request.platform.rv32.ram_kib);
  std::vector<std::filesystem::path> inputs = {options.elf};
  for (const testbench::InputFile& input : firmware.inputs) inputs.push_back(input.file);

  ProgressBar bar;
  Experiment experiment = firmware_experiment(firmware, [&](char character) {
    bar.erase();
    echo(character);
  });
  experiment.run = [&, run = experiment.run](Plan plan, const RunOptions& how) {
    bar.erase();
    const auto debugger = debugs ? listen_for_gdb(options.gdb_port) : nullptr;
    firmware.debugger = debugger.get();
    if (has_stand_in_data(options)) plan.notes.clear();
    Results results = run(plan, how);
    if (has_stand_in_data(options)) {
      results.figures["firmware"]["stand_in_data"] = true;
      results.network.weights.clear();
    }
    return results;
  };
  return run_and_publish(options, request, on_target(experiment), bar, inputs);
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
  for (Option& option : options->options({"--set", "--out", "--rtl-dir", "--values-only", "--trace",
                                          "--no-report", "--no-synthesis"})) {
    list.push_back(std::move(option));
  }
  return {"cosim", "Run your own RV32 firmware on the model and the RTL, and profile its recalls",
          "  cmacsim cosim firmware.elf --scenario scenarios/demo.toml\n"
          "  cmacsim cosim firmware.elf --load codes=codes.bin --set platform.bus_wait_states=2\n"
          "  cmacsim cosim firmware.elf --backend rtl --gdb 3333",
          list, [options] { return run_cosim(*options); }};
}

}  // namespace cmacsim
