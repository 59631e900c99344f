#pragma once

#include <memory>

#include "cmacsim/network/network.hpp"
#include "core/cmac.hpp"

namespace cmacsim {

// Stands where firmware has the accelerator: see firmware/composite/plan.hpp.
template <class Unit, class Value>
struct Parts {
  using Number = Value;

  void wait() {}
  void load(const std::vector<int32_t>& weights) {
    auto next = weights.begin();
    for (auto unit = units.begin(); next != weights.end(); next += (*unit++)->weights().size()) {
      std::copy_n(next, (*unit)->weights().size(), (*unit)->weights().begin());
    }
  }

  std::vector<std::unique_ptr<Unit>> units;
};

struct CoreParts : Parts<core::Cmac, int32_t> {
  explicit CoreParts(const Network& network) {
    for (const Part& part : network.parts) {
      units.push_back(std::make_unique<core::Cmac>(part.descriptor, network.weight_bits));
      input_counts.push_back(part.settings.inputs.size());
    }
  }

  static int32_t encode(const core::OutputScale& scale, double value) {
    return scale.encode(value);
  }

  void submit(cmac::Kind kind, uint32_t number, const uint16_t* codes, const int32_t* operands,
              int32_t* outputs) {
    core::Cmac& unit = *units[number];
    unit.network().execute(kind, codes, operands, outputs, unit.weights().data());
    if (recorded == nullptr) return;
    std::copy_n(codes, input_counts[number], std::back_inserter((*recorded)[number]));
  }

  std::vector<size_t> input_counts;
  std::vector<std::vector<uint16_t>>* recorded = nullptr;
};

}  // namespace cmacsim
