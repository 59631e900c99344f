// What the user wrote. A key that it lacks has its usual value here, and a plan may choose another.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "cmacsim/scenario/study_section.hpp"
#include "cmacsim/scenario/sweep_section.hpp"

namespace cmacsim {

struct Bounds {
  std::optional<double> min;
  std::optional<double> max;
};

struct Request : Scenario {
  std::filesystem::path file;
  StudySection study;
  SweepSection explore;
  std::map<std::string, Bounds> expect;       // by dotted name in results.json
  Overrides written;                          // all the above comes from these
  std::map<std::string, std::string> places;  // where each key was last set

  bool has(const std::string& key) const { return places.count(key) != 0; }
  // The first key that it has which starts so, or nothing.
  std::string first_key_of(const std::string& start) const;
  // Gives `setting` the value `usual`, unless this request has `key`.
  template <class T, class Value>
  void fill(const char* key, T& setting, const Value& usual) const {
    if (!has(key)) setting = usual;
  }

  // The error as the user should see it, with the place where its key was set.
  InputError locate(const core::SettingError& error) const {
    const std::string place = has(error.key()) ? places.at(error.key()) : file.string();
    return InputError{place + ": " + error.key() + ": " + error.what() + "."};
  }
};

// The one way to vary a request. An object sets each key below its own. Throws InputError.
Request with_overrides(Request request, const Overrides& overrides);
// As if no key that starts with one of `starts` had been written.
Request without(const Request& request, const std::vector<std::string>& starts);

// "rate = 0.5, epochs = 8": the values in `chosen` of those of `keys` that the request left out.
std::string choices_made(const Request& request, const Scenario& chosen,
                         const std::vector<std::string>& keys);

// By section, the scenario's keys that the request has.
Json request_json(const Request& request);

}  // namespace cmacsim
