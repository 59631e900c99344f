// Wall time of each command as a whole process, with the RTL and synthesis caches warm.
#include <fmt/format.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

#include <chrono>
#include <cmath>

#include "support/resources.hpp"
#include "support/tool_runner.hpp"
#include "testbench/random/dice.hpp"

namespace {

using namespace cmacsim;
using namespace cmacsim::testbench;
using Words = std::vector<std::string>;

void write_table(const std::filesystem::path& path, int rows) {
  auto file = fmt::output_file(path.string());
  Dice dice(rows);
  file.print("a,b,c,d,y\n");
  for (; rows != 0; --rows) {
    const double x[] = {dice.unit(), dice.unit(), dice.unit(), dice.unit()};
    file.print("{:.5f},{:.5f}\n", fmt::join(x, ","), std::sin(6 * x[0] * x[1]) + x[2] * x[3]);
  }
}

double seconds_for(Words command, const std::filesystem::path& folder) {
  command.insert(command.begin(), install_prefix() / "bin/cmacsim");
  const auto began = std::chrono::steady_clock::now();
  const ToolResult result = run_tool(command, folder);
  if (result.status != 0) throw std::runtime_error(result.output);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

}  // namespace

int main() try {
  const ScratchFolder scratch;
  std::filesystem::copy(resource_dir() / "scenarios", scratch.path());
  std::filesystem::copy_file(install_prefix() / "lib/cmacsim/train_and_test.elf",
                             scratch.path() / "firmware.elf");
  write_table(scratch.path() / "1k.csv", 1000);
  write_table(scratch.path() / "1M.csv", 1000000);
  const Words commands[] = {
      {"run", "demo.toml"},
      {"run", "demo.toml", "--backend", "tlm", "--no-report"},
      {"run", "profile.toml"},
      {"run", "profile.toml", "--backend", "tlm", "--no-report"},
      {"run", "1k.csv"},
      {"run", "1M.csv", "--backend", "tlm"},
      {"predict", "cmacsim-out/weights.cmac", "1M.csv", "--out", "predicted"},
      {"inspect", "demo.toml"},
      {"cosim", "firmware.elf"},
      {"synth", "compact.toml"},
      {"explore", "1k.csv", "--backend", "tlm", "--out", "sweep"},
      {"export", "compact.toml", "--out", "exported"},
  };
  fmt::print("{:<72}{:>10}\n", "Command", "seconds");
  for (const Words& command : commands) {
    seconds_for(command, scratch.path());
    std::filesystem::remove_all(scratch.path() / "sweep");  // or it would resume
    fmt::print("{:<72}{:>10.2f}\n", fmt::format("{}", fmt::join(command, " ")),
               seconds_for(command, scratch.path()));
    std::fflush(stdout);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
