#define BOOST_TEST_MODULE cmacsim
#include <boost/test/unit_test.hpp>
