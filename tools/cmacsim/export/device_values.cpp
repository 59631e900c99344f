#include <fmt/ranges.h>

#include <sstream>

#include "cmacsim/export/values.hpp"
#include "cmacsim/output/target_summary.hpp"
#include "cmacsim/target/flow.hpp"

namespace cmacsim::exporting {
namespace {

// The user's own library may be secret, and its path is not the export's to know.
std::vector<std::string> device_recipe(const Target& target, double clock_mhz) {
  const auto line = [](const ToolCommand& command) {
    return fmt::to_string(fmt::join(command, " "));
  };
  const Device& device = *target.device;
  std::vector<std::string> recipe = {line(map_command()), "cat device/cells.txt"};
  if (device.is_placed())
    recipe.insert(recipe.end(), {line(wrap_command()), line(route_command(device, clock_mhz))});
  if (!device.is_cells()) return recipe;
  const std::string usual = target.settings.liberty.empty() ? std::string(":-") + device.liberty
                                                            : ":?give it the path of your library";
  recipe.insert(recipe.begin(), fmt::format("ln -sfr \"$${{LIBERTY{}}}\" {}", usual, kLibraryLink));
  recipe.insert(recipe.end(), {line(timing_command()) + " | tee device/timing.txt",
                               "grep -q 'slack (MET)' device/timing.txt"});
  return recipe;
}

std::string device_command(const Target& target) {
  const Device& device = *target.device;
  return fmt::format(
      "{:44}# {}", target.settings.liberty.empty() ? "make device" : "make device LIBERTY=your.lib",
      device.is_placed()  ? "Yosys and nextpnr; fails if the clock is not met"
      : device.is_cells() ? "Yosys and OpenSTA; fails if the clock is not met"
                          : "Yosys; maps for the part, and does not place");
}

}  // namespace

Values device_values(const Target& target, const Results& trained) {
  const double clock_mhz = trained.figure("/clock/mhz");
  const std::vector<std::string> recipe = device_recipe(target, clock_mhz);
  const std::string source = clock_source(trained.figures);
  std::string text = fmt::format("The clock's constraint is {:g} MHz, {}.\n\n", clock_mhz,
                                 source.empty() ? "which is only assumed" : source);
  std::istringstream summary(target_lines(trained.figures));
  // An indented block shows every character as it is.
  for (std::string line; std::getline(summary, line);) text += "    " + line + '\n';
  text.pop_back();
  return {{"DEVICE_RECIPE", lines(recipe.size(), [&](size_t i) { return '\t' + recipe[i]; })},
          {"DEVICE_COMMAND", device_command(target)},
          {"TARGET_TEXT", text}};
}

}  // namespace cmacsim::exporting
