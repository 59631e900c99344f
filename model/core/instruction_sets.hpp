// For the files that Highway compiles once for each instruction set, before they include it.
#pragma once

// Each set costs compile time, and these add nothing to their neighbours here.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
