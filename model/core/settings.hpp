// A network as its designer describes it.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace cmacsim::core {

enum class Offsets { kSpread, kDiagonal, kRandom, kSteps };
enum class Hash { kMixed, kPolynomial, kRemainder, kNone };
enum class Layout { kPartitioned, kShared };
enum class Basis { kBinary, kLinear, kQuadratic, kCubic, kGaussian };

// Code 0 and the code after the last level stand for inputs out of range.
constexpr uint32_t kFirstCode = 1;
constexpr uint32_t kMaxLevels = 65534;
constexpr uint32_t kMaxWeights = 1U << 24;

struct InputSettings {
  uint32_t levels = 256;
  bool wraps = false;
  // For unequal levels: levels - 1 rising positions among kMaxLevels equal steps of the range.
  std::vector<uint16_t> thresholds{};
  double knee = 0;  // unless 0, the range is divided into steps on the scale of compressed()
};

struct Settings {
  std::vector<InputSettings> inputs;
  uint32_t outputs = 1;
  uint32_t overlays = 32;
  uint32_t cell_width = 0;  // 0: the same as overlays
  Offsets offsets = Offsets::kSpread;
  std::vector<uint32_t> steps;  // for Offsets::kSteps, one per input
  Hash hash = Hash::kMixed;
  uint64_t polynomial = 0;  // with its leading term; 0: chosen from the seed
  uint32_t weights = 65536;
  Layout layout = Layout::kPartitioned;
  Basis basis = Basis::kBinary;
  uint64_t seed = 1;
  double rate = 0.25;
  double smoothing = 0;
  bool multiplier = true;  // false rounds rate and smoothing to shifts

  uint32_t width() const { return cell_width != 0 ? cell_width : overlays; }
};

// A setting that cannot be used. `key` is its scenario key, and what() gives cause and remedy.
class SettingError : public std::invalid_argument {
 public:
  SettingError(std::string key, const std::string& message)
      : std::invalid_argument(message), key_(std::move(key)) {}
  const std::string& key() const { return key_; }

 private:
  std::string key_;
};

}  // namespace cmacsim::core
