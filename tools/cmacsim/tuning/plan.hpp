// From what the user wrote to a plan, in which nothing is left out. These throw InputError.
#pragma once

#include <memory>

#include "cmacsim/network/compositions.hpp"
#include "cmacsim/network/weights_file.hpp"
#include "support/progress.hpp"

namespace cmacsim {

// A request with the files that it names.
struct Problem {
  Request request;  // with the keys of any weights that it resumes
  std::shared_ptr<const Dataset> data;
  std::shared_ptr<const SavedNetwork> resumed;
};

// `same_rows`, if not null, saves reading them again for a request that differs in nothing that
// decides them.
Problem read_problem(const Request& request, std::shared_ptr<const Dataset> same_rows = {});

struct Plan : Problem {
  Scenario scenario;
  Network network;                 // before training
  std::vector<std::string> notes;  // on the data, and on what was chosen
};

// Where the search for a table's settings starts. Throws SettingError.
Start start_of(const Problem& problem);
// Only the training rows are looked at, and resolving the result again changes nothing.
Scenario resolve(const Problem& problem, std::vector<std::string>& notes,
                 const Progress& progress = {});
Plan make_plan(const Problem& problem, const Progress& progress = {});

// Refuses an [accelerator] that suits no network at all. It is quick, and tuning is not.
void check_accelerator(const Request& request);

}  // namespace cmacsim
