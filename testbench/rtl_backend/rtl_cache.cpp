#include "testbench/rtl_backend/rtl_cache.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <thread>

#include "support/errors.hpp"
#include "support/tool_cache.hpp"
#include "support/tool_runner.hpp"
#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim::testbench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLibraryName = "rtl.so";

std::vector<std::string> verilator_command(const RtlOptions& options) {
  std::vector<std::string> command = {"verilator",    options.under_sc_clock ? "--sc" : "--cc",
                                      "--exe",        "-O3",
                                      "--x-assign",   "fast",
                                      "--x-initial",  "unique",
                                      "-Wno-fatal",   "--no-timing",
                                      "--timescale",  "1ps/1ps",
                                      "--top-module", kTopModule,
                                      "--prefix",     "Vcmac",
                                      "--Mdir",       "objects",
                                      "-o",           kLibraryName,
                                      "-CFLAGS",      "-std=c++17 -fPIC -fvisibility=hidden",
                                      "-LDFLAGS",     "-shared"};
  if (options.under_sc_clock) {
    command.insert(command.begin(), {"env", "SYSTEMC_INCLUDE=" CMACSIM_SYSTEMC_INCLUDE,
                                     "SYSTEMC_LIBDIR=" CMACSIM_SYSTEMC_LIBDIR});
  }
  command.emplace_back("-DCMAC_TRACE");
  if (options.assertions) command.insert(command.end(), {"-DCMAC_ASSERTIONS", "--assert"});
  if (!options.waveform.empty()) command.emplace_back("--trace-fst");
  if (!options.coverage.empty()) {
    command.insert(command.end(), {"--coverage-line", "--coverage-toggle"});
  }
  return command;
}

void run_step(const std::vector<std::string>& command, const fs::path& folder) {
  constexpr size_t kMostShown = 4000;
  const ToolResult result = run_tool(command, folder);
  if (result.status == 0) return;
  throw ToolError(fmt::format("the RTL does not compile; {} says:\n{}", command.front(),
                              result.output.substr(0, kMostShown)));
}

// Most of the time for each of Verilator's many files goes on its headers, so they are joined into
// one file that runs every cycle and one that runs once.
void join_generated_files(const fs::path& objects) {
  SourceFile fast{"fast.cpp", ""};
  SourceFile slow{"slow.cpp", ""};
  for (const fs::path& file : fs::directory_iterator(objects)) {
    if (file.extension() != ".cpp") continue;
    const std::string name = file.filename();
    (name.find("Slow") == std::string::npos ? fast : slow).text += "#include \"" + name + "\"\n";
  }
  write_sources({fast, slow}, objects);
}

std::string compiler_flags(const RtlOptions& options) {
  if (const char* chosen = std::getenv("CMACSIM_RTL_CXXFLAGS")) return chosen;
  // Coverage counters make so much code that optimising it would take longer than running it.
  return options.coverage.empty() ? "-O2" : "-Og";
}

// Verilator's run-time library takes as long to compile as the RTL, and is the same for all
// designs.
void make_with_cached_runtime(const fs::path& objects, const fs::path& runtime,
                              const std::string& flags) {
  const auto is_runtime = [](const fs::path& file) {
    return file.extension() == ".o" && file.filename().string().rfind("verilated", 0) == 0;
  };
  fs::create_directories(runtime);
  for (const fs::path& file : fs::directory_iterator(runtime)) {
    if (is_runtime(file) && is_whole_in_cache(file)) fs::copy_file(file, objects / file.filename());
  }
  // Verilator refuses a CURDIR with a space, which does no harm where every path is relative.
  run_step(
      {"make", "-f", "Vcmac.mk", fmt::format("-j{}", std::thread::hardware_concurrency()),
       "OPT_FAST=" + flags, "OPT_GLOBAL=-O2", "OPT_SLOW=-O0", "VM_PARALLEL_BUILDS=1",
       "VM_FAST=fast", "VM_SLOW=slow", "OBJCACHE=", "CXX=g++", "LINK=g++", "AR=ar", "CURDIR=."},
      objects);
  for (const fs::path& file : fs::directory_iterator(objects)) {
    const fs::path entry = runtime / file.filename();
    if (is_runtime(file) && !is_whole_in_cache(entry)) store_in_cache(file, entry);
  }
}

}  // namespace

fs::path rtl_library(const core::Design& design, const RtlOptions& options) {
  std::vector<SourceFile> sources = read_rtl(options.rtl_dir);
  const fs::path harness = resource_dir() / "testbench/rtl_backend/verilated";
  sources.push_back(read_source(harness, "pins.cpp"));
  std::vector<std::string> command = verilator_command(options);
  static const std::string kVersion = run_tool({"verilator", "--version"}).output;
  const std::string tool = fmt::format("{}{}", kVersion, fmt::join(command, " "));
  for (const auto& [name, value] : rtl_parameters(design)) {
    command.push_back(fmt::format("-G{}={}", name, value));
  }
  for (const SourceFile& source : sources) command.push_back("./" + source.name);
  sources.push_back(read_source(harness, "pins.hpp"));

  const std::string flags = compiler_flags(options);
  fs::path library = cache_entry("rtl", tool + flags + fingerprint(sources, design));
  if (fs::exists(library)) return library;
  if (options.on_rtl_build) options.on_rtl_build();
  const ScratchFolder scratch;
  write_sources(sources, scratch.path());
  run_step(command, scratch.path());
  join_generated_files(scratch.path() / "objects");
  make_with_cached_runtime(scratch.path() / "objects", cache_entry("verilator", tool), flags);
  store_in_cache(scratch.path() / "objects" / kLibraryName, library);
  return library;
}

MakePins load_rtl_library(const fs::path& library) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* make_pins = handle != nullptr ? dlsym(handle, kMakePinsSymbol) : nullptr;
  if (make_pins == nullptr) {
    throw ToolError(fmt::format("{}; delete that file, and it will be built again", dlerror()));
  }
  return reinterpret_cast<MakePins>(make_pins);
}

}  // namespace cmacsim::testbench
