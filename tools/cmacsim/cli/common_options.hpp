// Options that mean the same in every command that takes them.
#pragma once

#include "cmacsim/cli/command.hpp"
#include "cmacsim/measure/results.hpp"

namespace cmacsim {

struct CommonOptions {
  std::string file;
  std::vector<std::string> settings;
  std::string out = "cmacsim-out";
  std::string backend = "both";
  std::string rtl_dir;
  bool values_only = false;
  bool log = false;
  bool trace = false;
  bool no_report = false;
  bool no_synthesis = false;

  // The options with these names, which write to this object.
  std::vector<Option> options(const std::vector<std::string>& names);

  // Throws InputError if an option does not apply to the back end.
  RunOptions run_options(ProgressBar& bar) const;
};

// For the commands that have --scheduler.
Option dask_python_option(std::string& python);

}  // namespace cmacsim
