if(NOT SKBUILD)
  set(Python_EXECUTABLE ${CMACSIM_PYTHON})
endif()
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/cmacsim)
Python_add_library(cmacsim_python MODULE WITH_SOABI native/module.cpp)
target_link_libraries(cmacsim_python PRIVATE cmacsim_kit pybind11::headers)
add_library(cmacsim_remote_plant MODULE native/remote_plant.cpp)
target_link_libraries(cmacsim_remote_plant PRIVATE cmacsim_firmware nlohmann_json::nlohmann_json)
set_target_properties(cmacsim_python PROPERTIES OUTPUT_NAME _core)
set_target_properties(cmacsim_remote_plant PROPERTIES OUTPUT_NAME remote-plant)
set_target_properties(cmacsim_python cmacsim_remote_plant PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)

file(GLOB files CONFIGURE_DEPENDS cmacsim/*.py cmacsim/*.pyi cmacsim/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file ${files})
  get_filename_component(name ${file} NAME)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()

# A wheel has the whole installation inside the package.
set(destination $<IF:$<BOOL:${SKBUILD}>,.,lib/python3/dist-packages/cmacsim>)
install(TARGETS cmacsim_python cmacsim_remote_plant DESTINATION ${destination})
install(FILES ${files} DESTINATION ${destination})
