// HCMAC: a binary tree of two-input networks, trained by back-propagation. Children come before
// their parents. The root has an output for each target, and the others one, from -0.5 to 0.5.
#pragma once

#include "firmware/composite/numbers.hpp"

namespace cmac {

template <class Networks>
class Hierarchy {
 public:
  using Number = typename Networks::Number;

  Hierarchy(const CompositePlan& plan, Networks& networks) : plan_(plan), networks_(networks) {}

  void recall(const uint16_t* codes, Number* outputs) {
    for (uint32_t n = 0, answered = 0; n < plan_.networks; ++n) {
      for (uint32_t side = 0; side < 2; ++side) {
        const uint32_t source = plan_.sources[n][side];
        if (source >= plan_.inputs + answered) {
          networks_.wait();
          answered = n;
        }
        nodes_[n].codes[side] =
            source < plan_.inputs ? codes[source] : hidden_code(nodes_[source - plan_.inputs]);
      }
      networks_.submit(Kind::kRecall, n, nodes_[n].codes, nullptr, nodes_[n].outputs);
    }
    networks_.wait();
    for (uint32_t t = 0; t < plan_.targets; ++t) outputs[t] = root().outputs[t];
  }

  void train(uint32_t step, const uint16_t* codes, const Number* targets, Number* outputs) {
    recall(codes, outputs);
    for_each_link([&](uint32_t parent, uint32_t side, Node& child) { probe(parent, side, child); });
    networks_.wait();
    root().sensitivity = one();
    for (uint32_t t = 0; t < plan_.targets; ++t) {
      root().errors[t] = narrow(widen(targets[t]) - outputs[t]);
    }
    Wide squared_length = one();
    for_each_link([&](uint32_t parent, uint32_t, Node& child) {
      propagate(nodes_[parent], outputs_of(parent), child);
      squared_length += child.sensitivity;
    });
    const auto gain = step_gain<Number>(plan_, step, squared_length);
    for (uint32_t n = 0; n < plan_.networks; ++n) {
      Node& node = nodes_[n];
      // A parent that learns as fast as its children roughens the slopes that they learn by.
      const Number own = plan_.sources[n][0] < plan_.inputs ? gain : gain / 4;
      for (uint32_t t = 0; t < outputs_of(n); ++t) node.errors[t] = times(node.errors[t], own);
      networks_.submit(Kind::kUpdate, n, node.codes, node.errors, node.outputs);
    }
    networks_.wait();
  }

 private:
  using Wide = decltype(widen(Number{}));

  struct Node {
    uint16_t codes[2];
    Number outputs[kMaxOutputs];
    Number errors[kMaxOutputs];
    Number sensitivity;  // the square of the root's slope against this node's output
    // The parent's outputs with this node's a little lower and higher, `span` levels apart.
    Number below[kMaxOutputs];
    Number above[kMaxOutputs];
    int32_t span;
  };

  Number one() const { return 1 << plan_.fraction_bits; }
  Number times(Number a, Number b) const { return product(a, b, plan_.fraction_bits); }
  Node& root() { return nodes_[plan_.networks - 1]; }
  uint32_t outputs_of(uint32_t n) const { return n + 1 == plan_.networks ? plan_.targets : 1; }

  uint16_t hidden_code(const Node& node) const {
    const Number inside = clamp<Number>(node.outputs[0], -one() / 2, one() / 2 - 1) + one() / 2;
    return code_of(static_cast<uint64_t>(widen(inside) * plan_.hidden_levels) >>
                   plan_.fraction_bits);
  }

  // From the root down.
  template <class Visit>
  void for_each_link(Visit visit) {
    for (uint32_t parent = plan_.networks; parent-- > 0;) {
      for (uint32_t side = 0; side < 2; ++side) {
        const uint32_t source = plan_.sources[parent][side];
        if (source >= plan_.inputs) visit(parent, side, nodes_[source - plan_.inputs]);
      }
    }
  }

  // The accelerator gives no derivatives, so a slope is the difference of two more recalls.
  void probe(uint32_t parent, uint32_t side, Node& child) {
    const auto reach = static_cast<int32_t>(plan_.cell_width / 2 + 1);
    uint16_t codes[2] = {nodes_[parent].codes[0], nodes_[parent].codes[1]};
    const int32_t low = clamp<int32_t>(codes[side] - reach, code_of(0), plan_.hidden_levels);
    const int32_t high = clamp<int32_t>(codes[side] + reach, code_of(0), plan_.hidden_levels);
    child.span = high - low;
    codes[side] = low;
    networks_.submit(Kind::kRecall, parent, codes, nullptr, child.below);
    codes[side] = high;
    networks_.submit(Kind::kRecall, parent, codes, nullptr, child.above);
  }

  void propagate(const Node& parent, uint32_t outputs, Node& child) const {
    constexpr uint32_t kRatioBits = 12;
    const int32_t spans_in_range = (plan_.hidden_levels << kRatioBits) / child.span;
    Wide error = 0;
    Wide squares = 0;
    for (uint32_t t = 0; t < outputs; ++t) {
      const Number slope =
          shifted((widen(child.above[t]) - child.below[t]) * spans_in_range, kRatioBits);
      error += times(slope, parent.errors[t]);
      squares += times(slope, slope);
    }
    // Past the end of its range an output has no effect, so it is not pushed further out.
    const bool outwards = error > 0 ? child.outputs[0] > one() / 2 : child.outputs[0] < -one() / 2;
    child.errors[0] = outwards ? 0 : narrow(error);
    child.sensitivity = times(narrow(squares), parent.sensitivity);
  }

  const CompositePlan& plan_;
  Networks& networks_;
  Node nodes_[kMaxNetworks] = {};
};

}  // namespace cmac
