// Keeps each answer as it arrives, so that a killed sweep resumes and a repeated one is quick.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <unordered_map>
#include <vector>

#include "support/json.hpp"

namespace cmacsim::explore {

// The file is only ever added to. Members throw InputError if it cannot be written.
class Journal {
 public:
  // Answers are found again only if `context` and the bytes of every input are as they were.
  Journal(std::filesystem::path file, const Json& context,
          const std::vector<std::filesystem::path>& inputs);

  // Null if the request has not been answered.
  Json find(const Json& request) const;
  void record(const Json& request, const Json& answer);

 private:
  std::string key_of(const Json& request) const;
  void append(const std::string& line);

  std::filesystem::path file_;
  std::string fingerprint_;
  std::unordered_map<std::string, std::string> answers_;
  std::ofstream out_;
};

}  // namespace cmacsim::explore
