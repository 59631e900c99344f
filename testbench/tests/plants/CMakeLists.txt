cmacsim_add_test(plants
  SOURCES c_firmware_test.cpp online_test.cpp own_plant_test.cpp reinforcement_test.cpp
  LIBRARIES cmacsim_fixtures)
