cmacsim_add_test(model SOURCES driver_test.cpp waveform_test.cpp LIBRARIES cmacsim_random)
cmacsim_add_test(model_socket SOURCES socket_test.cpp LIBRARIES cmacsim_random)
