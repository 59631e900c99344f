#include "cmacsim/explore/search.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace cmacsim::explore {
namespace {

// The share of the budget that is spent by the end of each round. The first draws networks at
// random, the next ones vary the best so far, and the rest of the budget goes on architectures.
constexpr std::array kSpentAfterRound = {0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9};
constexpr double kUsualArchitectures = 8;  // for each network
constexpr size_t kLeadingNetworks = 3;
constexpr int kPolishingPasses = 4;
constexpr int kMostFruitlessDraws = 200;

class Sampler {
 public:
  Sampler(Sweep& sweep, const Space& space, const Limits& limits, uint32_t seed)
      : sweep_(sweep),
        space_(space),
        limits_(limits),
        random_(seed),
        architectures_each_(
            std::max(kUsualArchitectures,
                     std::floor(kSpentAfterRound[0] * space.budget() / space.networks().size()))) {}

  void run() {
    for (const double share : kSpentAfterRound) {
      round(std::ceil(share * space_.budget()), &Sampler::propose_network);
    }
    round((2 * taken_.size() + space_.budget()) / 3, &Sampler::propose_for_a_leader);
    for (int pass = 0; pass < kPolishingPasses; ++pass)
      round(space_.budget(), &Sampler::propose_each_change);
    round(space_.budget(), &Sampler::propose_for_a_leader);
    round(space_.budget(), &Sampler::propose_anything);
  }

 private:
  void round(size_t until, void (Sampler::*propose)()) {
    find_parents();
    until_ = until;
    for (int fruitless = 0; taken_.size() < until && fruitless < kMostFruitlessDraws;) {
      const size_t before = taken_.size();
      (this->*propose)();
      fruitless = taken_.size() == before ? fruitless + 1 : 0;
    }
    // Points of one network share a request if they stand together.
    std::stable_sort(proposals_.begin(), proposals_.end(), [&](const auto& a, const auto& b) {
      return networks_.at(a.point.network) < networks_.at(b.point.network);
    });
    sweep_.add(std::exchange(proposals_, {}), rmse_to_beat());
  }

  std::optional<double> rmse_to_beat() const {
    if (leaders_.empty()) return {};
    const double enough = limits_.count(figure::kError) != 0 ? limits_.at(figure::kError) : 0;
    return std::max(enough, sweep_.points()[leaders_[0]][figure::kError]);
  }

  void find_parents() {
    std::vector<Point>& points = sweep_.points();
    mark_front(points, limits_);
    leaders_.clear();
    front_.clear();
    std::set<Settings> leading;
    for (const size_t index : ranking(points, limits_)) {
      const Point& point = points[index];
      if (leading.size() < kLeadingNetworks && leading.insert(point.network).second) {
        leaders_.push_back(index);
      }
      if (front_.empty() || (point.pareto && excess(point, limits_) <= 1)) front_.push_back(index);
    }
  }

  // Earlier entries are likelier.
  size_t pick(const std::vector<size_t>& list) {
    const size_t first = below(random_, list.size());
    return list[std::min(first, below(random_, list.size()))];
  }

  void propose(const Settings& network, const Settings& architecture,
               std::optional<size_t> parent) {
    Point point = space_.point(network, architecture);
    if (taken_.size() >= until_ || !taken_.insert(point.settings()).second) return;
    networks_.emplace(point.network, networks_.size());
    proposals_.push_back({std::move(point), parent});
  }

  void propose_network() {
    const Grid& networks = space_.networks();
    const Grid& architectures = space_.architectures();
    std::optional<size_t> parent;
    Settings network = networks.drawn(random_);
    Settings architecture = space_.first_architecture(random_);
    if (firsts_taken_ < firsts_.size()) {
      network = firsts_[firsts_taken_++];
    } else if (!leaders_.empty()) {
      parent = pick(below(random_, 2) == 0 ? leaders_ : front_);
      network = networks.neighbour(sweep_.points()[*parent].network, random_);
      if (below(random_, 3) == 0) network = networks.neighbour(network, random_);
      architecture = sweep_.points()[*parent].architecture;
    } else if (below(random_, 3) == 0) {
      network = networks.neighbour(networks.usual(), random_);
    }
    if (networks_.count(space_.point(network, architecture).network) != 0) return;
    const size_t enough = taken_.size() + architectures_each_;
    propose(network, architecture, parent);
    for (size_t draw = 0; draw < 4 * architectures_each_ && taken_.size() < enough; ++draw) {
      const bool nearby = parent && draw % 2 == 0;
      propose(
          network,
          nearby ? architectures.neighbour(architecture, random_) : architectures.drawn(random_),
          parent);
    }
  }

  void propose_for_a_leader() {
    if (leaders_.empty()) return;
    const Point& leader = sweep_.points()[pick(leaders_)];
    Settings architecture = leader.architecture;
    for (size_t changes = 1 + below(random_, 3); changes != 0; --changes) {
      architecture = space_.architectures().neighbour(architecture, random_, true);
    }
    propose(leader.network, architecture, {});
  }

  // No one change to the architecture should better the recommendation.
  void propose_each_change() {
    if (leaders_.empty()) return;
    const Point& best = sweep_.points()[leaders_[0]];
    for (const Axis& axis : space_.architectures().axes()) {
      for (const std::string& value : axis.values)
        propose(best.network, best.architecture + Settings{{axis.key, value}}, {});
    }
  }

  void propose_anything() {
    const Settings network = space_.networks().drawn(random_);
    propose(network, space_.architectures().drawn(random_), {});
  }

  Sweep& sweep_;
  const Space& space_;
  const Limits& limits_;
  Random random_;
  size_t architectures_each_;
  std::vector<Settings> firsts_ = space_.first_networks();
  size_t firsts_taken_ = 0;
  size_t until_ = 0;
  std::set<Settings> taken_;
  std::map<Settings, size_t> networks_;  // numbered as they were first proposed
  std::vector<Proposal> proposals_;
  std::vector<size_t> leaders_;  // the best point of each of the best networks
  std::vector<size_t> front_;    // within the limits, if any point is
};

std::vector<Proposal> whole_grid(const Space& space) {
  std::vector<Proposal> proposals;
  for (size_t network = 0; network < space.networks().size(); ++network) {
    for (size_t architecture = 0; architecture < space.architectures().size(); ++architecture) {
      proposals.push_back(
          {space.point(space.networks().at(network), space.architectures().at(architecture))});
    }
  }
  return proposals;
}

}  // namespace

void search(Sweep& sweep, const Space& space, const Limits& limits, uint32_t seed) {
  if (space.is_sampled()) {
    Sampler(sweep, space, limits, seed).run();
  } else {
    sweep.add(whole_grid(space), INFINITY);
  }
  mark_front(sweep.points(), limits);
}

}  // namespace cmacsim::explore
