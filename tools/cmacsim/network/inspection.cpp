#include "cmacsim/network/inspection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "cmacsim/network/composer.hpp"
#include "cmacsim/network/learner.hpp"
#include "cmacsim/network/methods.hpp"
#include "reference/analysis.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

// A whole number of any length, built from its digits in a mixed radix.
class LongNumber {
 public:
  void append_digit(uint32_t digit, uint32_t radix) {
    uint64_t carry = digit;
    for (uint32_t& group : groups_) {
      carry += uint64_t{group} * radix;
      group = carry % kGroup;
      carry /= kGroup;
    }
    if (carry != 0) groups_.push_back(carry);
  }

  std::string decimal() const {
    return fmt::format("{}{:09}", groups_.back(),
                       fmt::join(groups_.rbegin() + 1, groups_.rend(), ""));
  }

 private:
  static constexpr uint64_t kGroup = 1'000'000'000;
  std::vector<uint32_t> groups_ = {0};  // lowest first
};

// The first input is the highest digit and the overlay the lowest.
std::string virtual_address(const core::Settings& settings, const std::vector<uint32_t>& cells,
                            uint32_t overlay) {
  const bool bit_fields =
      settings.hash == core::Hash::kMixed || settings.hash == core::Hash::kPolynomial;
  LongNumber address;
  const auto append = [&](uint32_t digit, uint32_t values) {
    address.append_digit(digit, bit_fields ? 1U << cmac::clog2(values) : values);
  };
  for (size_t i = 0; i < cells.size(); ++i) {
    append(cells[i], core::cell_count(settings.inputs[i], settings.width()));
  }
  append(overlay, settings.overlays);
  return address.decimal();
}

Json point_json(const Part& part, reference::Features& features, const uint16_t* codes) {
  features.locate(codes);
  Json point;
  for (uint32_t i = 0; i < features.inputs(); ++i) point["levels"].push_back(features.level(i));
  for (uint32_t k = 0; k < features.overlays(); ++k) {
    std::vector<uint32_t> cells;
    for (uint32_t i = 0; i < features.inputs(); ++i) cells.push_back(features.cell(i, k));
    // The address is in decimal text, since it can pass 200 bits.
    point["overlays"].push_back({{"cells", cells},
                                 {"virtual", virtual_address(part.settings, cells, k)},
                                 {"word", features.words()[k]}});
  }
  return point;
}

Json overlap_json(const Json& one, const Json& other) {
  std::set<uint32_t> others;
  for (const Json& overlay : other["overlays"]) others.insert(overlay["word"].get<uint32_t>());
  size_t cells = 0;
  size_t words = 0;
  size_t distance = 0;
  for (size_t k = 0; k < one["overlays"].size(); ++k) {
    cells += one["overlays"][k]["cells"] == other["overlays"][k]["cells"];
    words += others.count(one["overlays"][k]["word"]);
  }
  for (size_t i = 0; i < one["levels"].size(); ++i)
    distance += std::abs(one["levels"][i].get<int>() - other["levels"][i].get<int>());
  return {{"cells", cells}, {"words", words}, {"level_distance", distance}};
}

// The codes of the commands that each part gets.
using CodesByPart = std::vector<std::vector<uint16_t>>;

// In training, in the test, and then for each of `points`. A composite network's own firmware
// decides them, so it is taken through one epoch that has all its stages.
std::vector<CodesByPart> commands_of(const Scenario& scenario, const Dataset& data,
                                     const Network& network, const std::vector<Rows>& points) {
  std::vector<CodesByPart> codes = {{network.input_codes(data.train)},
                                    {network.input_codes(data.test)}};
  for (const Rows& point : points) codes.push_back({network.input_codes(point)});
  if (!network.is_composite()) return codes;
  TrainingSection once = scenario.training;
  once.epochs = 1;
  const auto learner = core_learner(scheduled(network, once, data.train.size()));
  for (CodesByPart& each : codes) {
    const std::vector<uint16_t> whole = std::exchange(each, CodesByPart(network.parts.size()))[0];
    learner->record(&each);
    if (&each == &codes[0]) {
      Trainer(data.train, whole, once).run_epoch(*learner);
    } else {
      learner->predict(whole);
    }
  }
  // The parts that hold nothing learn afresh in each recall.
  for (size_t n = network.combination.kept_networks; n < network.parts.size(); ++n)
    codes[0][n] = codes[1][n];
  return codes;
}

Json part_json(const Scenario& scenario, const Network& network, size_t n,
               const std::vector<CodesByPart>& codes) {
  const Part& part = network.parts[n];
  reference::Features features = features_of(part, scenario.network.ideal_hash);
  const reference::Usage usage = reference::measure_usage(features, codes[0][n], codes[1][n]);
  const auto rate = [](reference::Rate each) {
    return Json{{"measured", each.measured}, {"birthday", each.birthday}};
  };
  const double cells = reference::count_cells(part.descriptor);
  Json json = {{"inputs", features.inputs()}};
  json["memory"] = {{"cells", cells},
                    {"cells_log2", std::log2(cells)},
                    {"full_cover_cells", reference::count_full_cover_cells(part.descriptor)},
                    {"weights_without_hash", core::weights_without_hashing(part.settings)},
                    {"words", part.descriptor.usable_words()},
                    {"kib", part.weight_count() * network.weight_bits / 8192.0}};
  json["trained"] = {{"cells", usage.cells}, {"words", usage.words}};
  json["collisions"] = {{"between_points", rate(usage.between_points)},
                        {"within_point", rate(usage.within_point)},
                        {"over_two_within_point", usage.over_two_within}};
  json["untrained"] = {{"cells", usage.untrained_cells},
                       {"words", usage.untrained_words},
                       {"rows_partly", usage.points_partly_untrained},
                       {"rows_wholly", usage.points_wholly_untrained}};
  for (size_t i = 2; i < codes.size() && !codes[i][n].empty(); ++i) {
    Json point = {{"values", scenario.inspect.points[i - 2]}};
    point.update(point_json(part, features, codes[i][n].data()));
    if (i != 2) point["overlap"] = overlap_json(json["points"]["1"], point);
    json["points"][std::to_string(i - 1)] = point;
  }
  return json;
}

std::string point_text(const Json& point, const std::string& number) {
  std::string text = fmt::format("Point {:<5}({}) is at levels ({})\n", number,
                                 fmt::join(point["values"].get<std::vector<double>>(), ", "),
                                 fmt::join(point["levels"].get<std::vector<int>>(), ", "));
  const size_t longest = std::max<size_t>(point["overlays"][0].value("virtual", "").size() + 1, 15);
  const auto row = [&](const auto& overlay, const auto& word, const auto& address,
                       const auto& cells) {
    text += fmt::format("{:>18}{:>10}  {:>{}}  {}\n", overlay, word, address, longest, cells);
  };
  row("overlay", "word", "virtual address", "cells");
  size_t k = 0;
  for (const Json& overlay : point["overlays"]) {
    row(k++, overlay["word"].dump(), overlay.value("virtual", ""),
        fmt::to_string(fmt::join(overlay["cells"].get<std::vector<int>>(), ", ")));
  }
  return text;
}

std::string part_text(const Json& part) {
  const auto at = [&](const char* pointer) {
    return part.value(Json::json_pointer(pointer), double{NAN});
  };
  const auto percent = [&](const char* share) { return fmt::format("{:.3g}%", 100 * at(share)); };
  const auto large = [&](const char* count) {
    return fmt::format("{:.10g} (2^{:.1f})", at(count), std::log2(at(count)));
  };
  std::string text;
  const auto line = [&](const char* label, const char* format, const auto&... values) {
    text += labelled(label, fmt::format(fmt::runtime(format), values...));
  };
  line("Memory", "{} cells are folded into {} words ({:.4g} KiB)", large("/memory/cells"),
       at("/memory/words"), at("/memory/kib"));
  line("", "without a hash: network.weights = {:.10g}; a full cover has {} cells",
       at("/memory/weights_without_hash"), large("/memory/full_cover_cells"));
  line("Trained", "{} cells, in {} words ({:.3g}% of the memory)", at("/trained/cells"),
       at("/trained/words"), 100 * at("/trained/words") / at("/memory/words"));
  line("Collisions", "between points: {} of trained cells share their word (birthday estimate {})",
       percent("/collisions/between_points/measured"),
       percent("/collisions/between_points/birthday"));
  line("", "within a point: {} of training rows (birthday estimate {}); more than two in {}",
       percent("/collisions/within_point/measured"), percent("/collisions/within_point/birthday"),
       percent("/collisions/over_two_within_point"));
  line("Untrained", "{} of test rows touch an untrained cell, and {} touch no other",
       percent("/untrained/rows_partly"), percent("/untrained/rows_wholly"));
  line("", "{} of the cells that they touch, and {} of the words, are untrained",
       percent("/untrained/cells"), percent("/untrained/words"));
  const Json points = part.value("points", Json::object());
  for (const auto& point : points.items()) text += point_text(point.value(), point.key());
  for (const auto& point : points.items()) {
    if (!point.value().contains("overlap")) continue;
    const Json& overlap = point.value()["overlap"];
    line("Overlap", "points 1 and {} share {} of {} cells and {} words; their levels are {} apart",
         point.key(), overlap["cells"].dump(), point.value()["overlays"].size(),
         overlap["words"].dump(), overlap["level_distance"].dump());
  }
  return text;
}

}  // namespace

Json inspect(const Scenario& scenario, const Dataset& data, const Network& network) {
  std::vector<std::string> names;
  for (size_t i = 0; i < network.inputs.size(); ++i) names.push_back(data.columns.input_name(i));
  std::vector<Rows> points;
  for (const std::vector<double>& values : scenario.inspect.points) {
    refuse_if(values.size() != names.size(), "inspect.points",
              fmt::format("a point has {} values; give one for each input: {}", values.size(),
                          fmt::join(names, ", ")));
    points.push_back({values.size(), 0, values});
  }
  const std::vector<CodesByPart> codes = commands_of(scenario, data, network, points);
  Json json = part_json(scenario, network, 0, codes);
  for (size_t n = 0; network.parts.size() > 1 && n < network.parts.size(); ++n) {
    // A module that never joined in has had no command.
    if (!codes[0][n].empty())
      json["parts"][std::to_string(n + 1)] = part_json(scenario, network, n, codes);
  }
  return json;
}

double untrained_share(const Scenario& scenario, const Dataset& data, const Network& network) {
  const CodesByPart codes = commands_of(scenario, data, network, {})[0];
  double trained = 0;
  for (size_t n = 0; n < network.parts.size(); ++n) {
    reference::Features features = features_of(network.parts[n], false);
    std::vector<bool> is_reached(features.words_per_output());
    for (size_t at = 0; at < codes[n].size(); at += features.inputs()) {
      features.locate(&codes[n][at]);
      for (uint32_t k = 0; k < features.overlays(); ++k) is_reached[features.words()[k]] = true;
    }
    trained += std::count(is_reached.begin(), is_reached.end(), true) * features.outputs();
  }
  const core::Design design = network.design(scenario.accelerator);
  return 1 - trained / (design.physical_words() * design.build.outputs);
}

std::string inspection_text(const Json& inspection) {
  if (!inspection.contains("parts")) return part_text(inspection);
  std::string text;
  for (const auto& part : inspection["parts"].items())
    text += labelled("Part", part.key()) + part_text(part.value());
  return text;
}

}  // namespace cmacsim
