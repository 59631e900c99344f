cmacsim_add_library(cmacsim/kit USES cmacsim_harness cmacsim_tuning)

# One library for other projects, with all that it needs inside.
add_library(cmacsim_kit_shared SHARED shared/locate.cpp)
target_link_libraries(cmacsim_kit_shared PUBLIC cmacsim_tlm PRIVATE cmacsim_kit ${CMAKE_DL_LIBS})
set_target_properties(cmacsim_kit_shared PROPERTIES OUTPUT_NAME cmacsim-kit
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
cmacsim_export(cmacsim_kit_shared kit)
