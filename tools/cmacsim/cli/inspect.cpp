#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <iostream>
#include <sstream>

#include "cmacsim/cli/common_options.hpp"
#include "cmacsim/network/inspection.hpp"
#include "cmacsim/output/expectations.hpp"
#include "cmacsim/scenario/scenario_file.hpp"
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
  Request given = load_request(options.file, options.settings);
  refuse_uncheckable_bounds(given, {});
  Overrides overrides = {{"inspect.enabled", true}};
  if (!options.points.empty())
    overrides.push_back({"inspect.points", points_json(options.points), "--point"});
  // Training settings move no address, so they are searched only along with those that do.
  if (given.has("network.overlays") && !given.network.levels.empty() && !given.control.active()) {
    overrides.insert(overrides.end(), {{"training.epochs", 1}, {"training.method", "lms"}});
  }
  given = with_overrides(given, overrides);
  std::optional<OutputFolder> folder;
  if (!options.out.empty()) {
    refuse_to_replace({given.data.train, given.data.test}, options.out, {"inspect.json"});
    folder.emplace(options.out).reserve({"inspect.json"});
  }
  const Plan plan = make_plan(read_problem(given), bar.callback());
  const Dataset& data = *plan.data;
  Json inspection;
  try {
    inspection = inspect(plan.scenario, data, plan.network);
  } catch (const core::SettingError& error) {
    throw given.locate(error);
  }
  bar.erase();
  if (folder) {
    folder->open("inspect.json") << json_text({{"inspect", inspection},
                                               {"scenario", scenario_json(plan.scenario)}},
                                              2)
                                 << '\n';
    folder->commit();
  }
  std::cout << labelled("Network",
                        fmt::format("{} overlays, levels {}; {} training and {} test rows",
                                    plan.scenario.network.overlays,
                                    fmt::join(plan.scenario.network.levels, " x "),
                                    data.train.size(), data.test.size()))
            << inspection_text(inspection);
  for (const std::string& note : plan.notes) std::cout << labelled("Note", note);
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
