cmacsim_add_library(table USES cmacsim_support PRIVATE FastFloat::fast_float ICU::uc ${CSV_LIBRARY})
