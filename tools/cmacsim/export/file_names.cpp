#include "cmacsim/export/file_names.hpp"

#include "testbench/rtl_backend/rtl_sources.hpp"

namespace cmacsim::exporting {

void reserve_export(const OutputFolder& folder, const std::filesystem::path& rtl_dir) {
  std::vector<std::string> names = {"files.f",
                                    "registers.md",
                                    "resolved.toml",
                                    "results.json",
                                    "weights.cmac",
                                    "weights.hex",
                                    "firmware/cmac_registers.hpp",
                                    "firmware/driver.hpp",
                                    "firmware/memory_map.hpp",
                                    "testbench/accesses.hex",
                                    "testbench/beats.hex",
                                    "testbench/edges.hex",
                                    "testbench/results.hex"};
  const std::filesystem::path fixed_parts = resource_dir() / "tools/export";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(fixed_parts)) {
    if (entry.is_directory()) continue;
    std::filesystem::path name = entry.path().lexically_relative(fixed_parts);
    names.push_back(name.extension() == ".in" ? name.replace_extension() : name);
  }
  for (const testbench::SourceFile& source : testbench::read_rtl(rtl_dir)) {
    const std::string name = "rtl/" + source.name;
    // RTL that is exported onto itself stays as it is.
    if (rtl_dir.empty() || !folder.holds(name, rtl_dir / source.name)) names.push_back(name);
  }
  folder.reserve(names);
}

}  // namespace cmacsim::exporting
