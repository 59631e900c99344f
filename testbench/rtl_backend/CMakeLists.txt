cmacsim_add_library(testbench/rtl_backend USES cmacsim_support cmacsim_tlm PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(cmacsim_rtl_backend PRIVATE
  CMACSIM_SYSTEMC_INCLUDE="${SystemC_INCLUDEDIR}" CMACSIM_SYSTEMC_LIBDIR="${SystemC_LIBDIR}")
