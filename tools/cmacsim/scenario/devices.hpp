// The chips that a design can be held against.
#pragma once

#include <array>
#include <cstdint>

namespace cmacsim {

// Parts of one technology share their tools, their memory shapes and a fit of the estimator.
enum class Technology { kIce40, kUltraPlus, kEcp5, kSeries7, kCells };

struct Resources {
  uint32_t logic_cells = 0;
  uint32_t flip_flops = 0;
  uint32_t ram_blocks = 0;
  uint32_t dsp_blocks = 0;
  uint32_t single_port_rams = 0;
};

struct Device {
  const char* name;
  Technology technology;
  Resources capacity;  // standard cells have none
  uint32_t ram_block_bits;
  const char* placer_option;  // null if nextpnr does not place it
  const char* package;
  const char* liberty;

  bool is_placed() const { return placer_option != nullptr; }
  bool is_cells() const { return technology == Technology::kCells; }
  bool gives_clock() const { return is_placed() || is_cells(); }
};

// Smallest first. Capacities are from the makers' data sheets.
inline constexpr std::array<Device, 6> kDevices = {{
    {"ice40-up5k", Technology::kUltraPlus, {5280, 5280, 30, 8, 4}, 4096, "--up5k", "sg48", nullptr},
    {"ice40-hx8k", Technology::kIce40, {7680, 7680, 32, 0, 0}, 4096, "--hx8k", "ct256", nullptr},
    {"ecp5-25f", Technology::kEcp5, {24288, 24288, 56, 28, 0}, 18432, nullptr, nullptr, nullptr},
    {"xc7a35t", Technology::kSeries7, {20800, 41600, 100, 90, 0}, 18432, nullptr, nullptr, nullptr},
    {"ecp5-85f", Technology::kEcp5, {83640, 83640, 208, 156, 0}, 18432, nullptr, nullptr, nullptr},
    {"osu018",
     Technology::kCells,
     {},
     0,
     nullptr,
     nullptr,
     "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"},
}};

inline constexpr const Device& kHx8k = kDevices[1];
inline constexpr const Device& kLargestEcp5 = kDevices[4];
inline constexpr const Device& kStandardCells = kDevices[5];

}  // namespace cmacsim
