// MS-CMAC: a tree of one-input networks over a regular grid, with a level of the tree for each
// input. Grid points are one cell width apart, so at rate 1 each is learned in one step and
// overwrites whatever its weights held.
//
// Network 0 holds all the leaves: it runs along input 0, and its second input picks the leaf.
// Network i serves every node of input i in turn. A query reads only the weights of the two grid
// points round it, so a node is trained on those two children, and answers as if on all.
#pragma once

#include "firmware/composite/numbers.hpp"

namespace cmac {

template <class Networks>
class GridTree {
 public:
  using Number = typename Networks::Number;

  GridTree(const CompositePlan& plan, Networks& networks) : plan_(plan), networks_(networks) {}

  void recall(const uint16_t* codes, Number* outputs) {
    answer(plan_.inputs - 1, 0, codes, outputs);
    networks_.wait();
  }

  void train(uint32_t, const uint16_t* codes, const Number* targets, Number* outputs) {
    uint32_t leaf = 0;
    for (uint32_t i = plan_.inputs; --i != 0;) leaf = leaf * points(i) + point_under(i, codes[i]);
    submit_leaf(Kind::kTrain, leaf, codes[0], targets, outputs);
    networks_.wait();
  }

 private:
  uint32_t points(uint32_t input) const { return (plan_.levels[input] - 1) / plan_.cell_width + 1; }
  uint32_t point_under(uint32_t input, uint16_t code) const {
    return level_of(code, plan_.levels[input]) / plan_.cell_width;
  }

  void submit_leaf(Kind kind, uint32_t leaf, uint16_t code, const Number* targets,
                   Number* outputs) {
    const uint16_t codes[2] = {code, code_of(leaf * plan_.cell_width)};
    networks_.submit(kind, 0, codes, targets, outputs);
  }

  // Submits what makes `outputs` the answer of one node of `input`.
  void answer(uint32_t input, uint32_t node, const uint16_t* codes, Number* outputs) {
    if (input == 0) return submit_leaf(Kind::kRecall, node, codes[0], nullptr, outputs);
    const uint32_t first = clamp<uint32_t>(point_under(input, codes[input]), 0, points(input) - 2);
    for (uint32_t side = 0; side < 2; ++side) {
      answer(input - 1, node * points(input) + first + side, codes, children_[input][side]);
    }
    networks_.wait();
    for (uint32_t side = 0; side < 2; ++side) {
      const uint16_t point = code_of((first + side) * plan_.cell_width);
      networks_.submit(Kind::kTrain, input, &point, children_[input][side], unused_);
    }
    networks_.submit(Kind::kRecall, input, &codes[input], nullptr, outputs);
  }

  const CompositePlan& plan_;
  Networks& networks_;
  Number children_[kMaxInputs][2][kMaxOutputs] = {};
  Number unused_[kMaxOutputs] = {};
};

}  // namespace cmac
