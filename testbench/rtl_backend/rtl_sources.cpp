#include "testbench/rtl_backend/rtl_sources.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "support/errors.hpp"

namespace cmacsim::testbench {
namespace {

namespace fs = std::filesystem;

// The first element is the lowest.
std::string wide_literal(const std::vector<uint32_t>& elements, int bits) {
  std::string literal = fmt::format("{}'h", elements.size() * bits);
  for (auto each = elements.rbegin(); each != elements.rend(); ++each) {
    literal += fmt::format("{:0{}x}", *each, bits / 4);
  }
  return literal;
}

}  // namespace

SourceFile read_source(const fs::path& folder, const std::string& name) {
  std::ifstream file(folder / name, std::ios::binary);
  if (!file || !fs::is_regular_file(folder / name)) {
    throw ToolError(fmt::format("{}: cannot be read; --rtl-dir takes a whole copy of {}",
                                (folder / name).string(), (resource_dir() / "rtl").string()));
  }
  return {name, {std::istreambuf_iterator<char>(file), {}}};
}

std::vector<SourceFile> read_rtl(const fs::path& rtl_dir) {
  const fs::path folder = rtl_dir.empty() ? resource_dir() / "rtl" : rtl_dir;
  std::istringstream list(read_source(folder, "files.f").text);
  std::vector<SourceFile> sources;
  for (std::string name; list >> name;) {
    const fs::path path = fs::path(name).lexically_normal();
    if (path.is_absolute() || *path.begin() == "..") {
      throw ToolError(fmt::format("{}: {} is outside the folder; move it in",
                                  (folder / "files.f").string(), name));
    }
    sources.push_back(read_source(folder, path));
  }
  return sources;
}

void write_sources(const std::vector<SourceFile>& sources, const fs::path& folder) {
  for (const SourceFile& source : sources) {
    const fs::path path = folder / source.name;
    fs::create_directories(path.parent_path());
    if (!(std::ofstream(path, std::ios::binary) << source.text << std::flush)) {
      throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    }
  }
}

std::vector<std::pair<std::string, std::string>> rtl_parameters(const core::Design& design) {
  const cmac::Build& build = design.build;
  std::vector<std::pair<std::string, std::string>> parameters;
  for (const cmac::Parameter& parameter : cmac::kParameters) {
    parameters.emplace_back(parameter.name, std::to_string(build.*parameter.member));
  }
  if (!build.frozen) return parameters;

  const core::Descriptor& network = design.networks.at(0);
  std::vector<uint32_t> words;
  cmac::for_each_register(network.registers, 0, cmac::kMaxInputs, [&](uint32_t at, uint32_t value) {
    words.push_back(cmac::decode(build, at).writable ? 0 : value);
  });
  std::vector<uint32_t> offsets(size_t{build.inputs} * build.overlays);
  for (size_t i = 0; i < network.offsets.size(); ++i) {
    std::copy(network.offsets[i].begin(), network.offsets[i].end(), &offsets[i * build.overlays]);
  }
  parameters.emplace_back("FROZEN_DESCRIPTOR", wide_literal(words, 32));
  parameters.emplace_back("FROZEN_OFFSETS", wide_literal(offsets, 8));
  return parameters;
}

std::string fingerprint(const std::vector<SourceFile>& sources, const core::Design& design) {
  std::string text;
  for (const auto& [name, value] : rtl_parameters(design)) {
    text += fmt::format("{}={}\n", name, value);
  }
  for (const SourceFile& source : sources) {
    text += fmt::format("{} {}\n{}", source.name, source.text.size(), source.text);
  }
  return text;
}

}  // namespace cmacsim::testbench
