#include "include_map.hpp"

#include <deque>
#include <fstream>
#include <regex>
#include <sstream>

#include "support/text.hpp"

namespace cmacsim::tests {
namespace {

namespace fs = std::filesystem;
using Graph = std::map<std::string, std::set<std::string>>;

// The first group of each line that `pattern` matches. Formatted code indents all but what is at
// namespace scope, so only the other lines are tried.
std::set<std::string> found_in(const std::string& text, const std::regex& pattern) {
  std::set<std::string> found;
  std::istringstream lines(text);
  std::smatch match;
  for (std::string line; std::getline(lines, line);) {
    if (line[0] != ' ' && regex_search(line, match, pattern)) found.insert(match[1]);
  }
  return found;
}

// Whether `source` defines a function of `header`, or a member of one of its classes.
bool implements(const std::string& source, const std::string& header) {
  static const std::regex kDefined(R"(^(?:[\w\[][^(=]*[ &*])?(\w+)(?:::[\w~:]+)?\()");
  static const std::regex kDeclared(
      R"(^(?:(?:class|struct) (?=\w+ [^;]*$)|[\w\[][^(=]* (?=\w+\())(\w+))");
  const std::set<std::string> declared = found_in(header, kDeclared);
  const std::set<std::string> defined = found_in(source, kDefined);
  return std::any_of(defined.begin(), defined.end(),
                     [&](const std::string& name) { return declared.count(name) != 0; });
}

// The shortest way from `start` back to it, or none.
std::vector<std::string> circle_through(const Graph& graph, const std::string& start) {
  std::set<std::string> seen;
  for (std::deque<std::vector<std::string>> ways{{start}}; !ways.empty(); ways.pop_front()) {
    const auto edges = graph.find(ways.front().back());
    if (edges == graph.end()) continue;
    for (const std::string& next : edges->second) {
      if (next == start) return ways.front();
      if (seen.insert(next).second) ways.emplace_back(ways.front()).push_back(next);
    }
  }
  return {};
}

std::string folder_of(const std::string& file) { return fs::path(file).parent_path(); }

}  // namespace

IncludeMap::IncludeMap(const fs::path& root, const std::vector<std::string>& folders) {
  for (const std::string& folder : folders) {
    for (fs::recursive_directory_iterator entry(root / folder); entry != end(entry); ++entry) {
      const fs::path& path = entry->path();
      if (is_one_of(path.filename().string(), {"build", "__pycache__"})) {
        entry.disable_recursion_pending();
      }
      if (!entry->is_regular_file()) continue;
      const std::string file = path.lexically_relative(root);
      ++folder_sizes_[folder_of(file)];
      if (!is_one_of(path.extension().string(), {".hpp", ".cpp", ".h", ".c"})) continue;
      std::ifstream in(path);
      texts_[file].assign(std::istreambuf_iterator<char>(in), {});
    }
  }
  const std::regex include(R"(^# *include ["<](.*?\.[ch](pp)?)[">])");
  for (const auto& [file, text] : texts_) {
    std::set<std::string>& included = includes_[file];
    for (const std::string& name : found_in(text, include)) included.insert(resolve(file, name));
    included.erase("");
  }
}

// A file beside the includer, or else the shortest path that ends in `name`. Empty for a header
// that is generated or a library's.
std::string IncludeMap::resolve(const std::string& includer, const std::string& name) const {
  std::string found = (folder_of(includer) / fs::path(name)).lexically_normal();
  if (texts_.count(found) != 0) return found;
  found.clear();
  for (const auto& [file, text] : texts_) {
    const bool matches = file == name || ends_with(file, "/" + name);
    if (matches && (found.empty() || file.size() < found.size())) found = file;
  }
  return found;
}

std::string IncludeMap::module_of(const std::string& file) const {
  std::string own_header = fs::path(file).replace_extension(".hpp");
  if (texts_.count(own_header) != 0) return own_header;
  for (const std::string& header : includes_.at(file)) {
    if (implements(texts_.at(file), texts_.at(header))) return header;
  }
  return file;
}

template <class Owner>
std::string IncludeMap::circles(Owner owner_of) const {
  Graph graph;
  for (const auto& [file, included] : includes_) {
    const std::string owner = owner_of(file);
    for (const std::string& header : included) graph[owner].insert(owner_of(header));
    graph[owner].erase(owner);
  }
  std::string findings;
  std::set<std::string> shown;
  for (const auto& [start, edges] : graph) {
    if (shown.count(start) != 0) continue;
    const std::vector<std::string> circle = circle_through(graph, start);
    for (const std::string& step : circle) findings += step + " -> ";
    if (!circle.empty()) findings += start + "\n";
    shown.insert(circle.begin(), circle.end());
  }
  return findings;
}

std::string IncludeMap::module_circles() const {
  return circles([this](const std::string& file) { return module_of(file); });
}

std::string IncludeMap::folder_circles() const { return circles(folder_of); }

std::string IncludeMap::crowded_folders() const {
  std::string findings;
  for (const auto& [folder, size] : folder_sizes_) {
    if (size > kMostFiles) findings += folder + " holds " + std::to_string(size) + " files\n";
  }
  return findings;
}

std::string IncludeMap::includes_of_parents() const {
  const std::regex through_parent(R"(^# *include ["<](.*\.\./.*?)[">])");
  std::string findings;
  for (const auto& [file, text] : texts_) {
    for (const std::string& name : found_in(text, through_parent)) {
      findings.append(file).append(" includes ").append(name).append("\n");
    }
  }
  return findings;
}

}  // namespace cmacsim::tests
