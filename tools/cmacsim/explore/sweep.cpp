#include "cmacsim/explore/sweep.hpp"

namespace cmacsim::explore {
namespace {

constexpr double kTrainingShare = 0.7;  // of a point's time, roughly
constexpr size_t kArchitecturesInRequest = 16;
constexpr size_t kMostTunedInFull = 3;

// Networks of one family want much the same number of cells along each input.
Settings family_of(const Settings& network) {
  Settings family;
  for (const auto& [key, value] : network) {
    if (decides_rows(key) || key == "network.quantiser" || key == "network.variant")
      family[key] = value;
  }
  return family;
}

Json request_to(const char* task, const Settings& settings) {
  return {{"task", task}, {"settings", settings_json(settings)}};
}

void take(Point& point, const Json& answer) {
  if (!answer.contains("figures")) {
    point.status = answer.contains("impossible") ? Status::kImpossible : Status::kCrashed;
    point.reason = answer.front();
    return;
  }
  point.reason = answer.value("misfit", "");
  if (answer.contains("chosen")) point.chosen = settings_from(answer["chosen"]);
  for (const auto& each : answer["figures"].items()) {
    if (each.value().is_number()) {
      point.figures[each.key()] = each.value();
    } else {
      point.status = Status::kImpossible;
      point.reason = each.key() + " is not a finite number; scale the targets down.";
    }
  }
}

bool tells_of_a_crash(const Json& answer) {
  if (!answer.is_array()) return answer.contains("crashed");
  return std::any_of(answer.begin(), answer.end(), tells_of_a_crash);
}

}  // namespace

std::vector<Json> Sweep::ask(const std::vector<Json>& requests, const std::vector<double>& shares) {
  std::vector<Json> answers;
  std::vector<Json> unanswered;
  std::vector<size_t> places;
  for (size_t i = 0; i < requests.size(); ++i) {
    if (answers.emplace_back(journal_.find(requests[i])).is_null()) {
      unanswered.push_back(requests[i]);
      places.push_back(i);
    } else {
      ++resumed_answers_;
      progress_.skip(shares[i]);
    }
  }
  dispatcher_.run(unanswered, [&](size_t index, const Json& answer, const std::string& failure) {
    Json& kept = answers[places[index]] = failure.empty() ? answer : Json{{"crashed", failure}};
    // What crashed is tried again when the sweep resumes.
    if (!tells_of_a_crash(kept)) journal_.record(unanswered[index], kept);
    progress_.advance(shares[places[index]]);
  });
  return answers;
}

void Sweep::tune_anchors(const std::vector<const Proposal*>& proposals) {
  std::map<Settings, size_t> orphans;
  for (const Proposal* proposal : proposals) {
    orphans[family_of(proposal->point.network)] += !proposal->parent;
  }
  std::vector<Point*> anchors;
  std::vector<Json> requests;
  for (const auto& [family, count] : orphans) {
    if (count <= kMostTunedInFull || anchors_.count(family) != 0) continue;
    anchors.push_back(&(anchors_[family] = {family, {}}));
    requests.push_back(request_to("train", family));
  }
  const std::vector<Json> answers = ask(requests, std::vector<double>(requests.size()));
  for (size_t i = 0; i < answers.size(); ++i) take(*anchors[i], answers[i]);
}

double Sweep::least_of_anchors() const {
  double least = INFINITY;
  for (const auto& [family, anchor] : anchors_) {
    if (anchor.ok()) least = std::min(least, anchor[figure::kError]);
  }
  return least;
}

void Sweep::train(const std::vector<Proposal>& proposals, std::optional<double> to_beat) {
  std::vector<const Proposal*> firsts;
  std::map<Settings, size_t> point_counts;
  for (const Proposal& proposal : proposals) {
    const Settings& network = proposal.point.network;
    if (networks_.count(network) != 0) {
      progress_.skip(kTrainingShare);
    } else if (++point_counts[network] == 1) {
      firsts.push_back(&proposal);
    }
  }
  if (chooses_levels_) tune_anchors(firsts);
  const double bar = to_beat.value_or(least_of_anchors());
  std::vector<Json> requests;
  std::vector<double> shares;
  for (const Proposal* proposal : firsts) {
    const Settings& network = proposal->point.network;
    const Settings family = family_of(network);
    const Point* similar = anchors_.count(family) != 0 ? &anchors_[family] : nullptr;
    if (const auto parent = proposal->parent;
        parent && family_of(points_[*parent].network) == family) {
      similar = &points_[*parent];
    }
    Json& request = requests.emplace_back(request_to("train", network));
    if (std::isfinite(bar) && bar > 0) request["to_beat"] = bar;
    if (chooses_levels_ && similar != nullptr && similar->ok()) {
      request["similar"] = settings_json(similar->network + similar->chosen);
      // Networks of a grid all get the same trials, so that they compare fairly.
      request["turn"] = proposal->parent ? networks_.size() + requests.size() : 0;
    }
    shares.push_back(kTrainingShare * point_counts[network]);
  }
  const std::vector<Json> answers = ask(requests, shares);
  for (size_t i = 0; i < firsts.size(); ++i) {
    const Settings& network = firsts[i]->point.network;
    take(networks_[network] = {network, {}}, answers[i]);
  }
}

void Sweep::time(size_t first_point) {
  std::vector<std::vector<Point*>> batches;
  for (size_t i = first_point; i < points_.size(); ++i) {
    if (!points_[i].ok()) {
      progress_.skip(1 - kTrainingShare);
      continue;
    }
    if (batches.empty() || batches.back().size() == kArchitecturesInRequest ||
        batches.back()[0]->network != points_[i].network) {
      batches.emplace_back();
    }
    batches.back().push_back(&points_[i]);
  }
  std::vector<Json> requests;
  std::vector<double> shares;
  for (const std::vector<Point*>& batch : batches) {
    Json& request = requests.emplace_back(request_to("time", batch[0]->network + batch[0]->chosen));
    for (const Point* point : batch) {
      request["architectures"].push_back(settings_json(point->architecture));
    }
    shares.push_back((1 - kTrainingShare) * batch.size());
  }
  const std::vector<Json> answers = ask(requests, shares);
  for (size_t i = 0; i < batches.size(); ++i) {
    for (size_t k = 0; k < batches[i].size(); ++k) {
      take(*batches[i][k], answers[i].is_array() ? answers[i].at(k) : answers[i]);
    }
  }
}

void Sweep::add(const std::vector<Proposal>& proposals, std::optional<double> to_beat) {
  train(proposals, to_beat);
  const size_t first_point = points_.size();
  for (const Proposal& proposal : proposals) {
    points_.emplace_back(networks_.at(proposal.point.network)).architecture =
        proposal.point.architecture;
  }
  time(first_point);
}

}  // namespace cmacsim::explore
