// One sample's row of the matrix A of samples by weights: which weights, and how much of each.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/network.hpp"

namespace cmacsim::reference {

// A sample's inputs. With `fractions` (how far each input is through its level, 0 to 1) the basis
// is continuous; without, it has one value for each level, as on the accelerator.
struct Point {
  Point(const uint16_t* codes, const double* fractions = nullptr)
      : codes(codes), fractions(fractions) {}

  const uint16_t* codes;
  const double* fractions;
};

class Features {
 public:
  // With `ideal_hash_seed`, each cell gets an independent random word in place of the hash's.
  Features(const core::Descriptor& descriptor, core::Basis basis,
           std::optional<uint64_t> ideal_hash_seed = {});

  const core::Descriptor& descriptor() const { return descriptor_; }
  uint32_t inputs() const { return network_.inputs(); }
  uint32_t outputs() const { return network_.outputs(); }
  uint32_t overlays() const { return network_.overlays(); }
  size_t words_per_output() const { return descriptor_.usable_words(); }

  void locate(Point point);

  // The rest are of the point last located.
  const int32_t* words() const { return ideal_hash_seed_ ? ideal_words_.data() : network_.words(); }
  const std::vector<double>& output_shares() const { return output_shares_; }
  // Scaled so that a step moves the output as far as it would with the binary basis.
  const std::vector<double>& update_shares() const { return update_shares_; }
  uint32_t level(uint32_t input) const { return network_.level(input); }
  uint32_t cell(uint32_t input, uint32_t overlay) const;
  // 64 well-mixed bits that stand for the overlay's virtual address, which can be far longer.
  uint64_t fingerprint(uint32_t overlay) const;

  // `weights` are those of one output.
  double output(const double* weights) const;
  // The derivative of output() along an input, for each level that it rises.
  double slope(const double* weights, uint32_t input) const;

 private:
  double across_cell(uint32_t input, uint32_t overlay) const;
  void shape(bool continuous);

  core::Descriptor descriptor_;
  core::Network network_;
  core::Basis basis_;
  std::optional<uint64_t> ideal_hash_seed_;
  std::vector<double> stepped_bump_;  // by position in the cell
  std::vector<double> fractions_;
  std::vector<int32_t> ideal_words_;
  std::vector<double> output_shares_;
  std::vector<double> update_shares_;
};

}  // namespace cmacsim::reference
