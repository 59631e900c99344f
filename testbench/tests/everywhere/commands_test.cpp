// Every kind of network with every command.
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "fixtures/workspace.hpp"

namespace cmacsim::tests {
namespace {

struct Kind {
  std::string name;
  std::string scenario;

  bool is_control() const { return name == "control"; }
};

Kind on_the_arm(const std::string& variant, const std::string& more = "") {
  return {variant, fmt::format(R"(
    data = {{ generator = "robot-arm", rows = 200 }}
    training = {{ rate = 0.5, epochs = 4 }}
    network = {{ variant = "{}", overlays = 4, levels = 8, weights = 1024{} }}
    accelerator.lanes = 2)",
                               variant, more)};
}

const std::vector<Kind> kKinds = {on_the_arm("plain"),
                                  on_the_arm("multi-resolution", ", resolutions = 2"),
                                  on_the_arm("sop", ", modules = 3, factor_inputs = 2"),
                                  on_the_arm("hcmac"),
                                  on_the_arm("dither", ", recalls = 4"),
                                  {"ms-cmac", R"(
      data = { generator = "tilted-wave", grid = 9, spacing = 2 }
      network = { variant = "ms-cmac", overlays = 4 })"},
                                  {"series", R"(
      data = { generator = "cubic-plant-excited", rows = 200 }
      series = { input_lags = [1], output_lags = [1], step = false }
      network = { overlays = 4, levels = 32, weights = 256 }
      training = { rate = 0.5, epochs = 4 })"},
                                  {"control", R"(
      control = { plant = "crank", trials = 4, sample_hz = 100 }
      network = { overlays = 8, weights = 512 }
      platform.clock_mhz = 0.2)"}};

struct Kinds : Workspace {
  void for_each_kind(const std::function<void(const Kind&)>& body) const {
    for (const Kind& kind : kKinds) {
      write("s.toml", kind.scenario);
      BOOST_TEST_CONTEXT(kind.name) { body(kind); }
    }
  }

  ToolResult on_model(const Words& words, const Words& settings = {}) const {
    return cmacsim(with_settings(words + Words{"--backend", "tlm", "--no-report"}, settings));
  }

  std::string weights_in(const std::string& folder) const {
    const std::string file = read(folder + "/weights.cmac");
    return file.substr(file.find('\n', file.find('\n') + 1));
  }

  // Builds a project that has the template's CMakeLists.txt, and returns its program.
  std::string build_firmware(const std::string& folder, const std::string& source) const {
    const std::string lists = read(CMACSIM_SOURCE_DIR "/firmware/rv32/template/CMakeLists.txt");
    write(folder + "/CMakeLists.txt", boost::replace_all_copy(lists, "main.cpp", source));
    if (!exists(folder + "-build")) {
      check_outcome(tool({"cmake", "-G", "Ninja", "-S", folder, "-B", folder + "-build",
                          std::string("-DCMACSIM_DIR=") + CMACSIM_SOURCE_DIR}),
                    0);
    }
    check_outcome(tool({"cmake", "--build", folder + "-build"}), 0);
    return folder + "-build/firmware.elf";
  }
};

// A bound for each number in results.json that holds no list.
void add_bounds(const nlohmann::json& json, const std::string& name, std::string& text) {
  if (json.is_number())
    text += fmt::format("\n{} = {{ min = -1 }}", nlohmann::json(name.substr(1)).dump());
  if (!json.is_object()) return;
  for (const auto& member : json.items())
    add_bounds(member.value(), name + "." + member.key(), text);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(every_kind, Kinds)

BOOST_AUTO_TEST_CASE(is_saved_predicted_and_resumed) {
  for_each_kind([&](const Kind& kind) {
    check_outcome(on_model({"run", "s.toml", "--out", "first"}), 0);
    const std::string resume = "training.resume=first/weights.cmac";
    check_outcome(on_model({"run", "s.toml", "--out", "further"}, {resume}), 0, {"Went on"});
    check_outcome(on_model({"run", "further/resolved.toml", "--out", "again"}), 0);
    BOOST_TEST(weights_in("again") == weights_in("further"));
    if (kind.is_control()) {
      BOOST_TEST(figure("/control/trial_rmse/0", "further") <
                 0.5 * figure("/control/trial_rmse/0", "first"));
      check_outcome(on_model({"run", "s.toml", "--out", "frozen"}, {resume, "training.epochs=0"}),
                    0);
      BOOST_TEST(weights_in("frozen") == weights_in("first"));
      write("motion.csv", "0.1,0.2,0.3\n");
      check_outcome(cmacsim({"predict", "first/weights.cmac", "motion.csv"}), 0, {"effort"});
      return;
    }
    // MS-CMAC has learned its grid in one epoch.
    BOOST_TEST((weights_in("further") == weights_in("first")) == (kind.name == "ms-cmac"));
    BOOST_TEST(figure("/accuracy/train_rmse", "further") <=
               1.05 * figure("/accuracy/train_rmse", "first"));
    check_outcome(on_model({"run", "s.toml", "--out", "frozen"}, {resume, "training.epochs=0"}), 0);
    BOOST_TEST(read("frozen/predictions.csv") == read("first/predictions.csv"));

    check_outcome(
        cmacsim({"predict", "first/weights.cmac", "first/predictions.csv", "--out", "new"}), 0);
    std::istringstream tested(read("first/predictions.csv"));
    std::istringstream predicted(read("new/predictions.csv"));
    for (std::string one, other; std::getline(tested, one);) {
      std::getline(predicted, other);
      BOOST_TEST_REQUIRE(one.substr(one.rfind(',')) == other.substr(other.rfind(',')));
    }
  });
}

BOOST_AUTO_TEST_CASE(declares_every_figure_that_it_gives) {
  for_each_kind([&](const Kind& kind) {
    const Words settings =
        kind.is_control() ? Words{} : Words{"platform.cpu=rv32", "inspect.enabled=true"};
    check_outcome(on_model({"run", "s.toml"}, settings), 0);
    nlohmann::json figures = results();
    figures.erase("scenario");
    if (figures.contains("inspect")) figures["inspect"].erase("parts");
    std::string bounded = kind.scenario + "\n[expect]";
    add_bounds(figures, "", bounded);
    write("bounded.toml", bounded);
    check_outcome(on_model({"run", "bounded.toml"}, settings), 0);
    BOOST_TEST(results().at("unchecked").empty());
    BOOST_TEST(results().at("expectations").size() > 40);
  });
}

BOOST_AUTO_TEST_CASE(is_inspected) {
  for_each_kind([&](const Kind& kind) {
    check_outcome(cmacsim({"inspect", "s.toml", "--out", "out"}), 0, {"Collisions"});
    const nlohmann::json inspection = nlohmann::json::parse(read("out/inspect.json")).at("inspect");
    BOOST_TEST(inspection.at("trained").at("words") > 0);
    const bool has_parts = kind.name == "multi-resolution" || kind.name == "sop" ||
                           kind.name == "hcmac" || kind.name == "ms-cmac";
    BOOST_TEST((inspection.value("parts", nlohmann::json()).size() > 1) == has_parts);
  });
}

BOOST_AUTO_TEST_CASE(is_exported_with_its_firmware_and_a_passing_testbench) {
  for_each_kind([&](const Kind&) {
    check_outcome(cmacsim({"export", "s.toml", "--backend", "tlm", "--out", "out"}), 0);
    check_outcome(tool({"make", "-C", "out", "test"}), 0, {"PASS"});
    const std::string example = build_firmware("out/firmware", "example.cpp");
    check_outcome(on_model({"cosim", example, "--scenario", "out/resolved.toml"}), 0);
  });
}

BOOST_AUTO_TEST_CASE(is_cosimulated_and_verified) {
  write("project/main.cpp", read(CMACSIM_SOURCE_DIR "/firmware/rv32/template/main.cpp"));
  const std::string program = build_firmware("project", "main.cpp");
  for_each_kind([&](const Kind&) {
    check_outcome(cmacsim({"cosim", program, "--scenario", "s.toml", "--no-report"}), 0,
                  {"0 value mismatches, 0 cycle mismatches"});
    BOOST_TEST(figure("/profile/recalls") > 0);
    check_outcome(cmacsim({"verify", "--scenario", "s.toml", "--actions", "20", "--operations", "0",
                           "--no-report"}),
                  0);
  });
}

// Yosys stands in for itself by failing: a design that reaches it has been run, and synthesis does
// not know the kind of network.
BOOST_AUTO_TEST_CASE(reaches_synthesis) {
  write("bin/yosys", "#!/bin/sh\necho reached; exit 1\n");
  permissions(path("bin/yosys"), std::filesystem::perms::owner_all);
  for_each_kind([&](const Kind&) {
    check_outcome(shell("PATH=$PWD/bin:$PATH cmacsim synth s.toml --no-report"), 2,
                  {"yosys failed", "reached"});
  });
}

BOOST_AUTO_TEST_CASE(is_explored_and_compared_in_variants) {
  for_each_kind([&](const Kind& kind) {
    check_outcome(on_model({"run", "s.toml"}, {"variants.narrow.accelerator.lanes=1"}), 0,
                  {"narrow on tlm"});
    const ToolResult swept =
        on_model({"explore", "s.toml"}, {"explore.accelerator.sram_latency=[1, 2]"});
    if (kind.is_control())
      return check_outcome(swept, 2, {"a control loop has none", "[variants]"});
    check_outcome(swept, 0, {"Next: cmacsim export"});
    BOOST_TEST(figure("/explore/recommended/figures/latency_max_cycles") ==
               figure("/latency/recall/max"));
  });
}

BOOST_AUTO_TEST_CASE(the_model_writes_its_own_waveform) {
  write("s.toml", kKinds[0].scenario);
  check_outcome(on_model({"run", "s.toml", "--trace"}, {"platform.transfer=interrupt"}), 0);
  BOOST_TEST(read("cmacsim-out/trace.vcd").find("irq") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
