#include "reference/analysis.hpp"

#include <algorithm>
#include <cmath>

namespace cmacsim::reference {
namespace {

// A set of fingerprints, which are already random, so their low bits serve as the slot.
class CellSet {
 public:
  size_t size() const { return size_; }
  bool contains(uint64_t cell) const { return slots_[slot_of(cell | kOccupied)] != 0; }

  // Returns whether the cell is new.
  bool insert(uint64_t cell) {
    uint64_t& slot = slots_[slot_of(cell | kOccupied)];
    if (slot != 0) return false;
    slot = cell | kOccupied;
    if (++size_ > slots_.size() / 4 * 3) grow();
    return true;
  }

 private:
  static constexpr uint64_t kOccupied = uint64_t{1} << 63;
  static constexpr size_t kMostSlots = size_t{1} << 26;

  size_t slot_of(uint64_t key) const {
    size_t slot = key & (slots_.size() - 1);
    while (slots_[slot] != 0 && slots_[slot] != key) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  void grow() {
    if (slots_.size() == kMostSlots) {
      throw core::SettingError("network.levels",
                               "the training rows touch over 50 million cells, which is too many "
                               "to count; use fewer levels or rows");
    }
    for (const uint64_t key : std::exchange(slots_, std::vector<uint64_t>(2 * slots_.size()))) {
      if (key != 0) slots_[slot_of(key)] = key;
    }
  }

  std::vector<uint64_t> slots_ = std::vector<uint64_t>(1024);
  size_t size_ = 0;
};

class Census {
 public:
  explicit Census(Features& features)
      : features_(features),
        shared_(features.descriptor().layout == core::Layout::kShared),
        cells_of_word_(features.words_per_output()),
        last_point_of_word_(features.words_per_output()),
        cells_of_region_(shared_ ? 1 : features.overlays()) {}

  void train(const std::vector<uint16_t>& codes, Usage& usage) {
    const uint32_t points = codes.size() / features_.inputs();
    for (uint32_t point = 1; point <= points; ++point) {
      features_.locate(&codes[size_t{point - 1} * features_.inputs()]);
      uint32_t collisions = 0;
      for (uint32_t k = 0; k < features_.overlays(); ++k) {
        const int32_t word = features_.words()[k];
        collisions += std::exchange(last_point_of_word_[word], point) == point;
        if (!cells_.insert(features_.fingerprint(k))) continue;
        ++cells_of_word_[word];
        ++cells_of_region_[shared_ ? 0 : k];
      }
      usage.within_point.measured += collisions > 0;
      usage.over_two_within += collisions > 2;
    }
    usage.within_point.measured /= points;
    usage.over_two_within /= points;
    usage.cells = cells_.size();
    for (const uint32_t cells : cells_of_word_) {
      usage.words += cells > 0;
      usage.between_points.measured += cells > 1 ? cells : 0;
    }
    usage.between_points.measured /= usage.cells;
  }

  void estimate(Usage& usage) const {
    const double size = features_.descriptor().registers.size;
    for (const double cells : cells_of_region_) {
      usage.between_points.birthday += cells * (1 - std::pow(1 - 1 / size, cells - 1));
    }
    usage.between_points.birthday /= usage.cells;
    double all_apart = 1;
    for (uint32_t k = 1; shared_ && k < features_.overlays(); ++k) all_apart *= 1 - k / size;
    usage.within_point.birthday = 1 - all_apart;
  }

  void test(const std::vector<uint16_t>& codes, Usage& usage) {
    for (size_t first = 0; first < codes.size(); first += features_.inputs()) {
      features_.locate(&codes[first]);
      uint32_t untrained = 0;
      for (uint32_t k = 0; k < features_.overlays(); ++k) {
        untrained += !cells_.contains(features_.fingerprint(k));
        usage.untrained_words += cells_of_word_[features_.words()[k]] == 0;
      }
      usage.untrained_cells += untrained;
      usage.points_partly_untrained += untrained > 0;
      usage.points_wholly_untrained += untrained == features_.overlays();
    }
    const size_t points = codes.size() / features_.inputs();
    usage.untrained_cells /= points * features_.overlays();
    usage.untrained_words /= points * features_.overlays();
    usage.points_partly_untrained /= points;
    usage.points_wholly_untrained /= points;
  }

 private:
  Features& features_;
  bool shared_;
  CellSet cells_;
  std::vector<uint32_t> cells_of_word_;
  std::vector<uint32_t> last_point_of_word_;
  std::vector<double> cells_of_region_;
};

uint32_t cells_along(const cmac::InputRegisters& input, uint32_t offset, uint32_t width) {
  return input.wrap_cells != 0 ? input.wrap_cells : (core::top_level(input) + offset) / width + 1;
}

}  // namespace

double count_cells(const core::Descriptor& descriptor) {
  const cmac::NetworkRegisters& registers = descriptor.registers;
  double total = 0;
  for (uint32_t k = 0; k < registers.overlay_count; ++k) {
    double cells = 1;
    for (uint32_t i = 0; i < registers.input_count; ++i) {
      cells *= cells_along(registers.input[i], descriptor.offsets[i][k], registers.width);
    }
    total += cells;
  }
  return total;
}

double count_full_cover_cells(const core::Descriptor& descriptor) {
  const cmac::NetworkRegisters& registers = descriptor.registers;
  double total = 1;
  for (uint32_t i = 0; i < registers.input_count; ++i) {
    double cells = 0;
    for (uint32_t offset = 0; offset < registers.width; ++offset) {
      cells += cells_along(registers.input[i], offset, registers.width);
    }
    total *= cells;
  }
  return total;
}

Usage measure_usage(Features& features, const std::vector<uint16_t>& train_codes,
                    const std::vector<uint16_t>& test_codes) {
  Usage usage;
  Census census(features);
  census.train(train_codes, usage);
  census.estimate(usage);
  census.test(test_codes, usage);
  return usage;
}

}  // namespace cmacsim::reference
