// The entry point of every Boost.Test executable.
#define BOOST_TEST_MODULE weft
#include <boost/test/unit_test.hpp>
