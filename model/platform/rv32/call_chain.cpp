#include "rv32/call_chain.hpp"

namespace cmacsim::rv32 {

std::vector<std::uint32_t> CallChain::from(std::uint32_t pc) const {
  std::vector<std::uint32_t> sites(size_ + 1, pc);
  for (unsigned depth = 0; depth < size_; ++depth) sites[depth + 1] = at(depth).site;
  return sites;
}

}  // namespace cmacsim::rv32
