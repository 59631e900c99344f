#include "tlm/weight_sram.hpp"

#include <algorithm>

namespace cmacsim::model {

void WeightSram::count_conflicts(const core::Network& network, uint8_t* conflicts) const {
  const int32_t* words = network.words();
  const uint32_t overlays = network.overlays();
  const uint32_t bank_mask = banks_ - 1;
  const uint32_t lanes = geometry_.lanes;
  for (uint32_t first = 0; first < overlays; first += lanes) {
    // The banks that are wanted at least so often. Only rare beats go deeper.
    uint64_t once = 0;
    uint64_t twice = 0;
    uint64_t thrice = 0;
    uint64_t more = 0;
    const uint32_t end = std::min(first + lanes, overlays);
    for (uint32_t k = first; k < end; ++k) {
      const uint64_t bank = uint64_t{1} << (words[k] & bank_mask);
      more |= thrice & bank;
      thrice |= twice & bank;
      twice |= once & bank;
      once |= bank;
    }
    uint32_t extra = (twice != 0) + (thrice != 0);
    for (; more != 0; more &= more - 1) {
      const uint32_t bank = __builtin_ctzll(more);
      const auto in_bank = [&](int32_t word) { return (word & bank_mask) == bank; };
      extra = std::max<uint32_t>(extra, std::count_if(words + first, words + end, in_bank) - 1);
    }
    *conflicts++ = extra;
  }
}

WeightSram::WeightSram(const cmac::Build& build)
    : geometry_{build.lanes, build.weight_bits, build.sum_bits(),
                uint64_t{build.banks} * build.bank_depth},
      banks_(build.banks),
      addresses_(build.words()),
      words_per_address_(build.shared ? 1 : build.lanes),
      words_(geometry_.words_per_output * build.outputs) {}

void WeightSram::clear() {
  std::fill(words_.begin(), words_.end(), 0);
  selected_address = mark = 0;
}

bool WeightSram::serves(const Access& access) const {
  const auto value = static_cast<int32_t>(access.data);
  return selected_address < addresses_ &&
         (!access.write || core::saturate(value, geometry_.weight_bits) == value);
}

int32_t& WeightSram::take_selected() {
  return words_[selected_output * geometry_.words_per_output +
                selected_address++ * words_per_address_ + selected_bank];
}

}  // namespace cmacsim::model
