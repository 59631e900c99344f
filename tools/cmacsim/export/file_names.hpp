// The names in an exported folder, which are known before there is a network to export.
#pragma once

#include "support/output_folder.hpp"

namespace cmacsim::exporting {

// Throws InputError if an export would replace a file of the user's.
void reserve_export(const OutputFolder& folder, const std::filesystem::path& rtl_dir);

}  // namespace cmacsim::exporting
