#include "cmacsim/inspection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "cmacsim/methods.hpp"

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

InspectedPoint inspect_point(const std::vector<double>& values, const Columns& columns,
                             const ScaledNetwork& network, reference::Features& features) {
  if (values.size() != features.inputs()) {
    std::vector<std::string> names;
    for (size_t i = 0; i < features.inputs(); ++i) names.push_back(columns.input_name(i));
    throw core::SettingError("inspect.points",
                             fmt::format("a point has {} values; give one for each input: {}",
                                         values.size(), fmt::join(names, ", ")));
  }
  const std::vector<uint16_t> codes = network.input_codes({values.size(), 0, values});
  features.locate(codes.data());
  InspectedPoint point{values, {}, {}};
  for (uint32_t i = 0; i < features.inputs(); ++i) point.levels.push_back(features.level(i));
  for (uint32_t k = 0; k < features.overlays(); ++k) {
    OverlayAddress& address = point.overlays.emplace_back();
    for (uint32_t i = 0; i < features.inputs(); ++i) address.cells.push_back(features.cell(i, k));
    address.virtual_address = virtual_address(network.settings, address.cells, k);
    address.word = features.words()[k];
  }
  return point;
}

struct Overlap {
  size_t cells = 0;
  size_t words = 0;
  size_t level_distance = 0;
};

Overlap overlap_of(const InspectedPoint& one, const InspectedPoint& other) {
  Overlap overlap;
  std::set<uint32_t> words;
  for (const OverlayAddress& address : other.overlays) words.insert(address.word);
  for (size_t k = 0; k < one.overlays.size(); ++k) {
    overlap.cells += one.overlays[k].cells == other.overlays[k].cells;
    overlap.words += words.count(one.overlays[k].word);
  }
  for (size_t i = 0; i < one.levels.size(); ++i) {
    overlap.level_distance += std::abs(int64_t{one.levels[i]} - other.levels[i]);
  }
  return overlap;
}

std::string percent(double share) { return fmt::format("{:.3g}%", 100 * share); }

std::string large_count(double count) {
  return fmt::format("{:.10g} (2^{:.1f})", count, std::log2(count));
}

std::string point_text(const InspectedPoint& point, size_t number) {
  std::string text = fmt::format("Point {:<5}({}) is at levels ({})\n", number,
                                 fmt::join(point.values, ", "), fmt::join(point.levels, ", "));
  const auto row = [&](const auto& overlay, const auto& word, const auto& address,
                       const auto& cells) {
    const size_t longest = std::max<size_t>(point.overlays[0].virtual_address.size() + 1, 15);
    text += fmt::format("{:>18}{:>10}  {:>{}}  {}\n", overlay, word, address, longest, cells);
  };
  row("overlay", "word", "virtual address", "cells");
  for (size_t k = 0; k < point.overlays.size(); ++k) {
    const OverlayAddress& address = point.overlays[k];
    row(k, address.word, address.virtual_address, fmt::to_string(fmt::join(address.cells, ", ")));
  }
  return text;
}

}  // namespace

Inspection inspect(const Scenario& resolved, const Dataset& data, const ScaledNetwork& network) {
  const core::Descriptor& descriptor = network.descriptor;
  reference::Features features = features_of(network, resolved.network.ideal_hash);
  Inspection inspection;
  for (const std::vector<double>& values : resolved.inspect.points) {
    inspection.points.push_back(inspect_point(values, data.columns, network, features));
  }
  inspection.inputs = features.inputs();
  inspection.cells = reference::count_cells(descriptor);
  inspection.full_cover_cells = reference::count_full_cover_cells(descriptor);
  inspection.weights_without_hash = core::weights_without_hashing(network.settings);
  inspection.words = descriptor.usable_words();
  inspection.kib = inspection.words * network.scales.size() * network.weight_bits / 8192.0;
  inspection.usage = reference::measure_usage(features, network.input_codes(data.train),
                                              network.input_codes(data.test));
  return inspection;
}

Json inspection_json(const Inspection& inspection) {
  const reference::Usage& usage = inspection.usage;
  const auto rate = [](reference::Rate each) {
    return Json{{"measured", each.measured}, {"birthday", each.birthday}};
  };
  Json json = {{"inputs", inspection.inputs}};
  json["memory"] = {{"cells", inspection.cells},
                    {"cells_log2", std::log2(inspection.cells)},
                    {"full_cover_cells", inspection.full_cover_cells},
                    {"weights_without_hash", inspection.weights_without_hash},
                    {"words", inspection.words},
                    {"kib", inspection.kib}};
  json["trained"] = {{"cells", usage.cells}, {"words", usage.words}};
  json["collisions"] = {{"between_points", rate(usage.between_points)},
                        {"within_point", rate(usage.within_point)},
                        {"over_two_within_point", usage.over_two_within}};
  json["untrained"] = {{"cells", usage.untrained_cells},
                       {"words", usage.untrained_words},
                       {"rows_partly", usage.points_partly_untrained},
                       {"rows_wholly", usage.points_wholly_untrained}};
  const std::vector<InspectedPoint>& points = inspection.points;
  for (size_t i = 0; i < points.size(); ++i) {
    Json& point = json["points"][std::to_string(i + 1)];
    point = {{"values", points[i].values}, {"levels", points[i].levels}};
    for (size_t k = 0; k < points[i].overlays.size(); ++k) {
      const OverlayAddress& address = points[i].overlays[k];
      point["overlays"].push_back(
          {{"cells", address.cells}, {"virtual", address.virtual_address}, {"word", address.word}});
    }
    if (i == 0) continue;
    const Overlap overlap = overlap_of(points[0], points[i]);
    point["overlap"] = {{"cells", overlap.cells},
                        {"words", overlap.words},
                        {"level_distance", overlap.level_distance}};
  }
  return json;
}

Json nonzero_json(const std::vector<int32_t>& weights) {
  const auto is_set = [](int32_t weight) { return weight != 0; };
  return {{"count", std::count_if(weights.begin(), weights.end(), is_set)},
          {"first", std::find_if(weights.begin(), weights.end(), is_set) - weights.begin()}};
}

std::string inspection_text(const Inspection& inspection) {
  const reference::Usage& usage = inspection.usage;
  std::string text;
  const auto line = [&](const char* label, const std::string& rest) {
    text += fmt::format("{:<11}{}\n", label, rest);
  };
  line("Memory", fmt::format("{} cells are folded into {} words ({:.4g} KiB)",
                             large_count(inspection.cells), inspection.words, inspection.kib));
  line("", fmt::format("without a hash: network.weights = {:.10g}; a full cover has {} cells",
                       inspection.weights_without_hash, large_count(inspection.full_cover_cells)));
  line("Trained", fmt::format("{} cells, in {} words ({} of the memory)", usage.cells, usage.words,
                              percent(static_cast<double>(usage.words) / inspection.words)));
  line("Collisions",
       fmt::format("between points: {} of trained cells share their word (birthday "
                   "estimate {})",
                   percent(usage.between_points.measured), percent(usage.between_points.birthday)));
  line("", fmt::format("within a point: {} of training rows (birthday estimate {}); more than two "
                       "in {}",
                       percent(usage.within_point.measured), percent(usage.within_point.birthday),
                       percent(usage.over_two_within)));
  line("Untrained",
       fmt::format("{} of test rows touch an untrained cell, and {} touch no other",
                   percent(usage.points_partly_untrained), percent(usage.points_wholly_untrained)));
  line("", fmt::format("{} of the cells that they touch, and {} of the words, are untrained",
                       percent(usage.untrained_cells), percent(usage.untrained_words)));
  const std::vector<InspectedPoint>& points = inspection.points;
  for (size_t i = 0; i < points.size(); ++i) text += point_text(points[i], i + 1);
  for (size_t i = 1; i < points.size(); ++i) {
    const Overlap overlap = overlap_of(points[0], points[i]);
    line("Overlap", fmt::format("points 1 and {} share {} of {} cells and {} words; their levels "
                                "are {} apart",
                                i + 1, overlap.cells, points[0].overlays.size(), overlap.words,
                                overlap.level_distance));
  }
  return text;
}

}  // namespace cmacsim
