#include "cmacsim/composite/comparison.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cmacsim/composite/composite.hpp"
#include "cmacsim/resolve.hpp"

namespace cmacsim {
namespace {

// A composite's settings would make a poor plain network, and a comparison that flatters it.
Scenario plain_counterpart(const Scenario& given, const Scenario& resolved) {
  const bool same_network = given.network.variant == cmac::Variant::kDither;
  Scenario plain = same_network ? resolved : given;
  plain.network.variant = cmac::Variant::kPlain;
  if (same_network) return plain;
  plain.network = {};
  plain.network.range = resolved.network.range;
  plain.network.wrap = resolved.network.wrap;
  plain.network.weights = 1U << cmac::clog2(std::max(plain.network.weights, given.network.weights));
  plain.training.rate.reset();
  plain.training.epochs.reset();
  plain.accelerator.inputs = plain.accelerator.outputs = plain.accelerator.overlays =
      plain.accelerator.weights = plain.accelerator.banks = std::nullopt;
  return plain;
}

// The figures that are compared, for a network of either kind.
Json compared_figures(const Results& results) {
  const ScaledNetwork& network = results.network;
  Json json;
  json["weights"] = network.composite ? network.composite->weight_count()
                                      : network.descriptor.usable_words() * network.scales.size();
  if (results.fit) json["test_rmse"] = results.fit->test.overall;
  if (results.design) json["kib"] = results.design->kib();
  if (results.timing) {
    json["cycles_per_recall"] = results.timing->cycles_per_recall;
    json["cycles_per_train"] = results.timing->cycles_per_train;
  }
  return json;
}

std::string compared_text(const Json& figures) {
  std::string text = fmt::format("{} weights in all", figures.value("weights", uint64_t{0}));
  if (figures.contains("test_rmse")) {
    text += fmt::format(", test RMSE {:.4g}", figures.value("test_rmse", 0.0));
  }
  if (figures.contains("cycles_per_recall")) {
    text += fmt::format(", {:.0f} cycles a recall", figures.value("cycles_per_recall", 0.0));
  }
  return text;
}

}  // namespace

void compare_with_plain(const Scenario& given, const Scenario& resolved, const Dataset& data,
                        const RunOptions& options, Results& results) {
  if (!results.network.composite) return;
  RunOptions quick;
  quick.backend = is_timed(options.backend) ? Backend::kTlm : options.backend;
  quick.with_reference = quick.with_curve = quick.judges_fit = false;
  quick.progress = [&](std::string_view, double fraction_done) {
    if (options.progress) options.progress("Training a plain network", fraction_done);
  };
  const Scenario plain = resolve(plain_counterpart(given, resolved), data, quick.progress);
  results.plain = std::make_shared<Results>(evaluate(plain, data, quick));
}

void add_composite(Json& json, const Scenario& resolved, const Results& results) {
  if (!results.network.composite) return;
  const CompositeParts& parts = *results.network.composite;
  Json& variant = json["composite"] = compared_figures(results);
  variant["name"] = kVariantNames[static_cast<size_t>(resolved.network.variant)];
  variant["networks"] = parts.networks.size();
  if (resolved.network.variant == cmac::Variant::kSop && results.fit) {
    variant["modules"] = results.fit->modules;
  }
  const uint64_t targets = std::max(parts.plan.targets, 1U);
  const auto per_target = [&](uint64_t words) { return (words + targets - 1) / targets; };
  json["memory"]["usable_words"] = per_target(parts.weight_count());
  json["memory"]["physical_words"] =
      per_target(results.design ? results.design->physical_words() * results.design->build.outputs
                                : parts.weight_count());
  if (!results.plain) return;
  const core::Settings& settings = results.plain->network.settings;
  Json& plain = json["plain"] = compared_figures(*results.plain);
  plain["overlays"] = settings.overlays;
  for (const core::InputSettings& input : settings.inputs) plain["levels"].push_back(input.levels);
}

std::string composite_summary(const Json& results) {
  const Json& variant = results.at("composite");
  const uint32_t networks = variant.at("networks");
  const std::string modules = variant.contains("modules") ? fmt::format(", grown to {} modules",
                                                                        variant.value("modules", 0))
                                                          : "";
  return fmt::format("{} on {} network{}{}: {}", variant.value("name", ""), networks,
                     networks == 1 ? "" : "s", modules, compared_text(variant));
}

std::string plain_summary(const Json& results) {
  const Json& plain = results.at("plain");
  return fmt::format("{} overlays: {}", plain.value("overlays", 0), compared_text(plain));
}

}  // namespace cmacsim
