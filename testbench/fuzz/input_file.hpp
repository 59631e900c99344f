#pragma once

#include <sys/mman.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

// A file in memory that holds `bytes` until the next call.
inline std::filesystem::path input_file(std::string_view bytes) {
  static const std::string path = "/proc/self/fd/" + std::to_string(memfd_create("input", 0));
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}
