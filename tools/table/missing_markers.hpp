#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cmacsim::table {

// What the user has said stands for a missing value.
class MissingMarkers {
 public:
  explicit MissingMarkers(const std::vector<std::string>& markers);

  bool empty() const { return texts_.empty(); }
  // `text` has been trimmed.
  bool has_text(std::string_view text) const;
  bool has_value(double value) const;

 private:
  std::vector<std::string> texts_;
  std::vector<double> values_;
};

}  // namespace cmacsim::table
