// A copy of the C template, to edit and build.
#pragma once

#include <boost/algorithm/string/replace.hpp>

#include "fixtures/workspace.hpp"

namespace cmacsim::tests {

struct Tank : Workspace {
  Tank() {
    std::filesystem::copy(CMACSIM_SOURCE_DIR "/firmware/rv32/template-c", path(""));
    edit("main.c", "STEPS = 40", "STEPS = 4");
    check_outcome(tool({"cmake", "-G", "Ninja", "-B", "build",
                        std::string("-DCMACSIM_DIR=") + CMACSIM_SOURCE_DIR}),
                  0);
  }

  // Starts from the template's own text, so that edits do not add up.
  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    const std::string text = read(CMACSIM_SOURCE_DIR "/firmware/rv32/template-c/" + file);
    BOOST_TEST_REQUIRE(text.find(from) != std::string::npos, from);
    write(file, boost::replace_first_copy(text, from, to));
  }

  ToolResult cosim(const Words& options) const {
    check_outcome(tool({"cmake", "--build", "build"}), 0);
    return cmacsim(Words{"cosim", "build/firmware.elf", "--scenario", "tank.toml"} + options);
  }
  ToolResult on_model(const Words& settings = {}) const {
    return cosim(with_settings({"--backend", "tlm", "--no-report"}, settings));
  }
};

}  // namespace cmacsim::tests
