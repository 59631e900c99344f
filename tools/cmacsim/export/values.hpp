// What the templates of the firmware, the Makefile and the data sheet are filled with.
#pragma once

#include "cmacsim/export/template_text.hpp"
#include "cmacsim/measure/results.hpp"
#include "cmacsim/target/target.hpp"

namespace cmacsim::exporting {

Values firmware_values(const Plan& plan, const Results& trained);
Values device_values(const Target& target, const Results& trained);
Values datasheet_values(const Plan& plan, const Results& trained);

}  // namespace cmacsim::exporting
