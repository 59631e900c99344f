#include <fmt/format.h>

#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cmacsim/commands/common_options.hpp"
#include "cmacsim/expectations.hpp"
#include "cmacsim/inspection.hpp"
#include "cmacsim/report.hpp"
#include "cmacsim/resolve.hpp"
#include "cmacsim/scenario_file.hpp"
#include "cmacsim/scenario_keys.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

struct InspectOptions : CommonOptions {
  std::vector<std::string> points;
};

Json points_json(const std::vector<std::string>& points) {
  Json list;
  for (const std::string& point : points) {
    Json& values = list.emplace_back(Json::array());
    std::istringstream parts(point);
    for (std::string part; std::getline(parts, part, ',');) {
      double value = 0;
      if (!boost::conversion::try_lexical_convert(std::string(trimmed(part)), value)) {
        throw InputError("--point", in_quotes(part) + " is not a number",
                         "Give a value for each input, with commas between them: 0.5,20");
      }
      values.push_back(value);
    }
  }
  return list;
}

ExitStatus inspect_scenario(const InspectOptions& options) {
  ProgressBar bar;
  Scenario given = load_scenario(options.file, options.settings);
  if (!options.points.empty())
    set_key(given, "inspect.points", points_json(options.points), {"--point", {}});
  given.inspect.enabled = true;
  refuse_uncheckable_bounds(given, Work::kInspection, Backend::kCore);
  std::optional<OutputFolder> folder;
  if (!options.out.empty()) {
    refuse_to_replace({given.data.train, given.data.test}, options.out, {"inspect.json"});
    folder.emplace(options.out).reserve({"inspect.json"});
  }
  const Dataset data = load_dataset(given);
  // Training settings move no address, so they are searched only along with those that do.
  if (given.network.overlays && !given.network.levels.empty()) {
    given.training.epochs = 1;
    given.training.method = Method::kLms;
  }
  const Scenario scenario = resolve(given, data, bar.callback());
  Inspection inspection;
  try {
    inspection = inspect(scenario, data, initial_network(scenario, RowStatistics(data.train)));
  } catch (const core::SettingError& error) {
    throw scenario.locate(error);
  }
  bar.erase();
  if (folder) {
    const Json json = {{"inspect", inspection_json(inspection)},
                       {"scenario", scenario_json(scenario)}};
    folder->open("inspect.json") << json_text(json, 2) << '\n';
    folder->commit();
  }
  std::cout << fmt::format("Network    {} overlays, levels {}; {} training and {} test rows\n",
                           scenario.network.overlays.value_or(0),
                           fmt::join(scenario.network.levels, " x "), data.train.size(),
                           data.test.size())
            << inspection_text(inspection);
  for (const auto* notes : {&data.notes, &scenario.notes}) {
    for (const std::string& note : *notes) std::cout << "Note       " << printable(note) << '\n';
  }
  return kExitPass;
}

}  // namespace

Command inspect_command() {
  const auto options = std::make_shared<InspectOptions>();
  options->out.clear();
  std::vector<Option> list = options->options({"FILE", "--set"});
  list.push_back({"--point", "X,Y,...",
                  "Show a point's addresses, and its overlap with the first point; repeatable",
                  &options->points});
  list.push_back({"--out", "DIR", "Also write DIR/inspect.json", &options->out});
  return {"inspect",
          "Show the memory needed, collisions, untrained weights and a point's addresses",
          "  cmacsim inspect scenarios/demo.toml\n"
          "  cmacsim inspect samples.csv --set network.weights=4096 --point 0.5,20 --point 0.6,20",
          list, [options] { return inspect_scenario(*options); }};
}

}  // namespace cmacsim
