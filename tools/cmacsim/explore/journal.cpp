#include "cmacsim/explore/journal.hpp"

#include <fmt/format.h>

#include <cstring>
#include <sstream>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace cmacsim::explore {
namespace {

// The program's own bytes are among the inputs, so the hash need not be the same in another build.
std::string digest(const std::string& text) {
  return fmt::format("{:016x}", std::hash<std::string>()(text));
}

std::string digest_of_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string so_far;
  for (std::string block(1 << 20, '\0'); file;) {
    file.read(block.data(), block.size());
    so_far = digest(so_far.append(block, 0, file.gcount()));
  }
  return so_far;
}

}  // namespace

// A line is the key, then the answer's digest, then the answer. A torn one fails its digest.
Journal::Journal(std::filesystem::path file, const Json& context,
                 const std::vector<std::filesystem::path>& inputs)
    : file_(std::move(file)) {
  std::string ingredients = json_text(context);
  for (const std::filesystem::path& input : inputs) ingredients += digest_of_file(input);
  fingerprint_ = digest(ingredients);
  std::ifstream in(file_, std::ios::binary);
  for (std::string line; std::getline(in, line);) {
    std::istringstream fields(line);
    std::string key;
    std::string check;
    std::string answer;
    std::getline(fields >> key >> check >> std::ws, answer);
    if (starts_with(key, fingerprint_) && digest(key + answer) == check) {
      answers_[key] = answer;
    }
  }
  out_.open(file_, std::ios::binary | std::ios::app);
  append("");
}

std::string Journal::key_of(const Json& request) const {
  return fingerprint_ + digest(json_text(request));
}

Json Journal::find(const Json& request) const {
  const auto found = answers_.find(key_of(request));
  return found == answers_.end() ? Json() : Json::parse(found->second);
}

void Journal::record(const Json& request, const Json& answer) {
  const std::string key = key_of(request);
  const std::string& text = answers_[key] = json_text(answer);
  append(fmt::format("{} {} {}", key, digest(key + text), text));
}

void Journal::append(const std::string& line) {
  if (out_ << line + '\n' << std::flush) return;
  throw InputError(file_.string(), fmt::format("cannot write: {}", std::strerror(errno)),
                   "Free some space, or choose another folder with --out");
}

}  // namespace cmacsim::explore
