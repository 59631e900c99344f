// A workspace that makes tables of known functions, and fits them with no settings.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <cmath>

#include "fixtures/workspace.hpp"

namespace cmacsim::tests {

using Samples = std::vector<std::vector<double>>;  // each row's target is last

inline double hill(double a, double b) { return std::sin(3 * a) + b * b; }

struct Tables : Workspace {
  double uniform() { return boost::random::uniform_01<>()(random); }
  double normal() { return boost::random::normal_distribution<>()(random); }

  Samples scattered(size_t count, double noise) {
    Samples rows;
    while (rows.size() < count) {
      const double a = uniform();
      const double b = uniform();
      rows.push_back({a, b, hill(a, b) + noise * normal()});
    }
    return rows;
  }

  void save(const std::string& name, const Samples& rows, std::string text = "a,b,y") const {
    for (const auto& row : rows) text += fmt::format("\n{}", fmt::join(row, ","));
    write(name, text + "\n");
  }

  ToolResult fit(const std::string& table, const Words& settings = {}) const {
    return cmacsim(with_settings({"run", table, "--backend", "core", "--no-report"}, settings));
  }

  double test_rmse() const { return figure("/accuracy/test_rmse"); }
  std::string split() const { return results().at("split").at("name"); }

  static Samples numbers_in(const std::string& csv) {
    std::istringstream lines(csv.substr(csv.find('\n') + 1));
    Samples rows;
    for (std::string line; std::getline(lines, line);) {
      std::istringstream cells(line);
      rows.emplace_back();
      for (std::string cell; std::getline(cells, cell, ',');)
        rows.back().push_back(std::stod(cell));
    }
    return rows;
  }

  // Of the last fit's weights.
  double rmse_on(const Samples& rows, const std::string& header = "a,b,y") const {
    save("new.csv", rows, header);
    check_outcome(cmacsim({"predict", "cmacsim-out/weights.cmac", "new.csv", "--out", "new"}), 0);
    const Samples predicted = numbers_in(read("new/predictions.csv"));
    BOOST_TEST_REQUIRE(predicted.size() == rows.size());
    double squares = 0;
    for (size_t i = 0; i < rows.size(); ++i) {
      squares += std::pow(predicted[i].back() - rows[i].back(), 2);
    }
    return std::sqrt(squares / rows.size());
  }

  boost::random::mt19937_64 random{1};
};

// Settings that leave nothing to search for.
inline const Words kGivenNetwork = {"network.overlays=16", "network.levels=48",
                                    "training.epochs=8"};

}  // namespace cmacsim::tests
