// The RTL's files and parameter values, for any tool that reads it.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "core/hardware.hpp"
#include "support/resources.hpp"

namespace cmacsim::testbench {

constexpr const char* kTopModule = "cmac_accelerator";

struct SourceFile {
  std::string name;  // relative
  std::string text;
};

// Throws ToolError.
SourceFile read_source(const std::filesystem::path& folder, const std::string& name);

// The files that files.f lists, in its order. An empty `rtl_dir` means the project's own.
std::vector<SourceFile> read_rtl(const std::filesystem::path& rtl_dir);

void write_sources(const std::vector<SourceFile>& sources, const std::filesystem::path& folder);

// Names and SystemVerilog literals.
std::vector<std::pair<std::string, std::string>> rtl_parameters(const core::Design& design);

// Changes with any source or parameter, so it can be a cache key.
std::string fingerprint(const std::vector<SourceFile>& sources, const core::Design& design);

}  // namespace cmacsim::testbench
