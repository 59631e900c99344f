#include "rv32/extensions.hpp"

namespace cmacsim::rv32 {
namespace {

constexpr const char* kFloat = "the F or D extension (floating point)";
constexpr const char* kVector = "the V extension (vectors)";
constexpr const char* kBits = "a Zb or Zk extension (bit manipulation)";
constexpr const char* kCodeSize = "the Zcb extension (code size)";
constexpr const char* kWide = "RV64";

struct Encoding {
  std::uint32_t mask;
  std::uint32_t match;
  const char* owner;
};

// The first that matches counts. Those that this processor has never get here.
// clang-format off
constexpr Encoding kEncodings[] = {
    {0x00002003, 0x00002000, kFloat}, {0x00006003, 0x00006002, kFloat},
    {0x0000e003, 0x00002002, kFloat},
    {0x0000e003, 0x0000a002, "the D extension, or Zcmp or Zcmt (code size)"},
    {0x0000e003, 0x00008000, kCodeSize}, {0x0000fc43, 0x00009c41, kCodeSize},
    {0x0000fc43, 0x00009c01, kWide},
    {0x0000705f, 0x00000007, kVector}, {0x0000705f, 0x00004007, kFloat},
    {0x0000405f, 0x00004007, kVector}, {0x0000007f, 0x00000057, kVector},
    {0x0000005f, 0x00000007, kFloat}, {0x00000073, 0x00000043, kFloat},
    {0x0000007f, 0x00000053, kFloat},
    {0xfff0007f, 0x00100073, kFloat}, {0xffe0007f, 0x00200073, kFloat},  // fflags, frm and fcsr
    {0xfe00507f, 0x0e005033, "the Zicond extension"},
    {0x0000005f, 0x0000001b, kWide}, {0x0000705f, 0x00003003, kWide}, {0x0000707f, 0x00006003, kWide},
    {0x0000707f, 0x0000302f, kWide}, {0xbe00307f, 0x02001013, kWide},
    {0x0000007f, 0x00000033, kBits}, {0x0000307f, 0x00001013, kBits},
    {0x0000707f, 0x0000200f, "a Zicbo extension (cache blocks)"},
    {0xfe00007f, 0x12000073, "supervisor mode"}, {0x3000007f, 0x10000073, "supervisor mode"},
    {0x0000005f, 0x0000000b, "a custom extension"}, {0x0000005f, 0x0000005b, "a custom extension"}};
// clang-format on

}  // namespace

const char* extension_of(std::uint32_t bits) {
  for (const auto& [mask, match, owner] : kEncodings) {
    if ((bits & mask) == match) return owner;
  }
  return nullptr;
}

}  // namespace cmacsim::rv32
