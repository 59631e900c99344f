#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace cmacsim::table {

// A date, a clock time or both.
bool is_written_time(std::string_view text);

// Rigol's oscilloscopes count their sampling periods under "Sequence".
bool is_unit_of_time(std::string_view text);

enum class Direction { kNone, kRising, kFalling };

// Which way a sequence of times runs.
class Trend {
 public:
  void add(double time);
  // A clock that is put back now and then, as for winter, still runs one way.
  Direction direction() const;

 private:
  std::optional<double> last_;
  std::size_t rises_ = 0;
  std::size_t falls_ = 0;
};

// Follows a column of written dates or clock times. In 01/02/03 any field may be the day, so it
// follows each way of reading them.
class WrittenTimes {
 public:
  void add(std::string_view text);
  Direction direction() const;

 private:
  // Year first, day first and month first; each is dropped at the first cell that it cannot read.
  std::array<std::optional<Trend>, 3> readings_{Trend{}, Trend{}, Trend{}};
  std::optional<double> last_clock_;
  double midnights_ = 0;
};

}  // namespace cmacsim::table
