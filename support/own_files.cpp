#include "support/own_files.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <fstream>

#include "support/unlisted_files.hpp"

namespace cmacsim {

OwnFiles::OwnFiles(const std::filesystem::path& folder) : folder_(folder) {
  if (exists(folder / kOwnFilesList)) {
    read_list(folder / kOwnFilesList);
    return;
  }
  // Version 0.1 kept a list only for an export.
  read_list(folder / ".cmacsim-export");
  for (const std::string& name : recognise_unlisted_files(folder)) {
    if (checksums_.count(name) == 0) add(name, folder / name);
  }
}

// A line is a checksum, a space and a name.
void OwnFiles::read_list(const std::filesystem::path& list) {
  std::ifstream lines(list, std::ios::binary);
  for (std::string checksum, name; std::getline(lines >> checksum >> std::ws, name);) {
    std::error_code unreachable;
    if (exists(folder_ / name, unreachable)) checksums_[name].insert(checksum);
  }
}

bool OwnFiles::has(const std::string& name) const {
  const auto listed = checksums_.find(name);
  return listed != checksums_.end() && is_regular_file(symlink_status(folder_ / name)) &&
         listed->second.count(file_checksum(folder_ / name)) != 0;
}

bool OwnFiles::is_users(const std::string& name) const {
  return exists(symlink_status(folder_ / name)) && !has(name);
}

void OwnFiles::add(const std::string& name, const std::filesystem::path& content) {
  const std::string checksum = file_checksum(content);
  if (!checksum.empty()) checksums_[name].insert(checksum);
}

void OwnFiles::replace(const std::string& name, const std::filesystem::path& content) {
  std::set<std::string>& listed = checksums_[name];
  const std::string present = file_checksum(folder_ / name);
  listed = listed.count(present) != 0 ? std::set{present} : std::set<std::string>();
  add(name, content);
}

std::string OwnFiles::text() const {
  std::string text;
  for (const auto& [name, checksums] : checksums_) {
    for (const std::string& checksum : checksums) text += fmt::format("{} {}\n", checksum, name);
  }
  return text;
}

std::string file_checksum(const std::filesystem::path& file) {
  if (!is_regular_file(file)) return "";
  std::ifstream in(file, std::ios::binary);
  boost::crc_32_type checksum;
  for (std::string block(1 << 16, '\0'); in;) {
    in.read(block.data(), block.size());
    checksum.process_bytes(block.data(), in.gcount());
  }
  return in.eof() ? fmt::format("{:08x}", checksum.checksum()) : "";
}

}  // namespace cmacsim
