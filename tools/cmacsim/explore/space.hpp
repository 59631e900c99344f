// The designs that a sweep chooses among.
#pragma once

#include <random>
#include <vector>

#include "cmacsim/explore/point.hpp"

namespace cmacsim::explore {

using Random = std::mt19937_64;

// Unlike the standard distributions, this is the same with every compiler.
inline size_t below(Random& random, size_t count) { return random() % count; }

struct Axis {
  std::string key;
  std::vector<std::string> values;
  std::vector<std::string> draws{};  // the values, with the likelier ones repeated; the usual first
  bool is_late = false;              // keeps its usual value until the best networks are known
};

// The combinations of some keys' values.
class Grid {
 public:
  void add(Axis axis);
  const std::vector<Axis>& axes() const { return axes_; }

  double size() const;
  // The last key varies fastest.
  Settings at(size_t index) const;
  Settings usual() const;
  Settings drawn(Random& random) const;
  // With one key changed: a number to the next in its list, and a word to any other.
  Settings neighbour(Settings settings, Random& random, bool with_late = false) const;

 private:
  std::vector<Axis> axes_;
};

class Space {
 public:
  // That of [explore], or else the default one over the keys that the scenario leaves out.
  // Throws InputError if it is too large.
  explicit Space(const Request& request);

  const Grid& networks() const { return networks_; }
  const Grid& architectures() const { return architectures_; }
  size_t budget() const { return std::min<double>(budget_, size()); }
  bool is_sampled() const { return is_default_ || size() > budget_; }

  // Those that a sample should not leave to chance.
  std::vector<Settings> first_networks() const;
  // For a network that has no parent. On a small part, few that are drawn would fit.
  Settings first_architecture(Random& random) const;

  // The default space is no plain grid: this mends combinations that cannot be built or that
  // differ from another in name only.
  Point point(Settings network, Settings architecture) const;

 private:
  double size() const { return networks_.size() * architectures_.size(); }
  void add(Axis axis);

  bool is_default_;
  Settings given_;
  Settings lean_;
  bool has_rate_;
  Grid networks_;
  Grid architectures_;
  size_t budget_;
};

}  // namespace cmacsim::explore
