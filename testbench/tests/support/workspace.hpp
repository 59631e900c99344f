// Runs the cmacsim program in a scratch folder, as a user would. Use it as a Boost.Test fixture.
#pragma once

#include <boost/test/unit_test.hpp>
#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "testbench/tool_runner.hpp"

namespace cmacsim::tests {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline Words with_settings(Words command, const Words& settings) {
  for (const std::string& setting : settings) command.insert(command.end(), {"--set", setting});
  return command;
}

inline std::string shipped_scenario(const std::string& name) {
  return CMACSIM_SOURCE_DIR "/scenarios/" + name + ".toml";
}

// Checks the exit status, and that each of `parts` was printed.
inline void check_outcome(const testbench::ToolResult& result, int status,
                          const Words& parts = {}) {
  BOOST_TEST_CONTEXT(result.output) {
    BOOST_TEST(result.status == status);
    for (const std::string& part : parts) {
      BOOST_TEST(result.output.find(part) != std::string::npos, "missing: " << part);
    }
  }
}

class Workspace {
 public:
  std::filesystem::path path(const std::string& name) const { return folder_.path() / name; }
  bool exists(const std::string& name) const { return std::filesystem::exists(path(name)); }

  void write(const std::string& name, const std::string& bytes) const {
    create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
  }

  std::string read(const std::string& name) const {
    std::ifstream file(path(name), std::ios::binary);
    BOOST_TEST_REQUIRE(file.is_open(), "there is no " << name);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  testbench::ToolResult tool(const Words& command) const {
    return testbench::run_tool(command, folder_.path());
  }
  testbench::ToolResult cmacsim(const Words& arguments) const {
    return tool(Words{CMACSIM_PROGRAM} + arguments);
  }

  // These lines can call `cmacsim`, as after installing it.
  testbench::ToolResult shell(const std::string& lines) const {
    return tool({"env", path_with_cmacsim(), "bash", "-ec", lines});
  }
  static std::string path_with_cmacsim() {
    const char* inherited = std::getenv("PATH");
    return "PATH=" + std::filesystem::path(CMACSIM_PROGRAM).parent_path().string() + ":" +
           (inherited != nullptr ? inherited : "");
  }

  // Runs the shell blocks of a manual page's tutorial, as if at the top of the checkout.
  testbench::ToolResult follow_tutorial(const std::string& page) const {
    for (const char* folder : {"firmware", "rtl", "scenarios"}) {
      create_directory_symlink(std::filesystem::path(CMACSIM_SOURCE_DIR) / folder, path(folder));
    }
    const std::string text = read(CMACSIM_SOURCE_DIR "/docs/" + page);
    const size_t from = text.find("## Tutorial");
    std::istringstream tutorial(text.substr(from, text.find("\n## ", from) - from));
    std::string commands;
    bool in_block = false;
    for (std::string line; std::getline(tutorial, line);) {
      if (line.rfind("```", 0) == 0) {
        in_block = line == "```sh";
      } else if (in_block) {
        commands += line + '\n';
      }
    }
    return shell(commands);
  }

  nlohmann::json results(const std::string& out = "cmacsim-out") const {
    return nlohmann::json::parse(read(out + "/results.json"));
  }
  // A number in results.json, by a pointer such as "/accuracy/test_rmse".
  double figure(const std::string& pointer, const std::string& out = "cmacsim-out") const {
    return results(out).at(nlohmann::json::json_pointer(pointer));
  }

 private:
  testbench::ScratchFolder folder_;
};

}  // namespace cmacsim::tests
