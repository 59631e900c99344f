// A damaged entry of the cache is made again.
#include "support/tool_cache.hpp"
#include "tiny.hpp"

namespace cmacsim::tests {
namespace {

struct OwnCache : Tiny {
  ToolResult with_cache(const std::string& command) const {
    return shell("XDG_CACHE_HOME=$PWD/cache " + command);
  }

  Words entries(const std::string& kind) const {
    const std::string folder = "cache/cmacsim/" + kind;
    const std::string prefix = folder + "/";
    Words names;
    for (const auto& [name, bytes] : files_in(folder)) {
      if (!bytes.empty()) names.push_back(prefix + name);
    }
    BOOST_TEST_REQUIRE(!names.empty());
    return names;
  }

  void cut_short(const std::string& name) const {
    resize_file(path(name), file_size(path(name)) / 2);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(damaged_cache, OwnCache)

BOOST_AUTO_TEST_CASE(the_rtl_and_its_runtime_are_rebuilt) {
  check_outcome(with_cache(kRun), 0);
  const std::string library = entries("rtl").at(0);
  const auto built = last_write_time(path(library));
  check_outcome(with_cache(kRun), 0);
  BOOST_TEST((last_write_time(path(library)) == built), "a sound entry is used again");

  const Files runtime = files_in("cache/cmacsim/verilator");
  cut_short(library);
  for (const std::string& object : entries("verilator")) cut_short(object);
  check_outcome(with_cache(kRun), 0);
  BOOST_TEST(figure("/cosim/value_mismatches", "out") == 0);
  BOOST_TEST((files_in("cache/cmacsim/verilator") == runtime));
}

BOOST_AUTO_TEST_CASE(a_synthesis_result_is_measured_again) {
  const std::string synth = "cmacsim synth tiny.toml --no-report --family ecp5";
  check_outcome(with_cache(synth), 0);
  const nlohmann::json measured = results()["synthesis"];
  cut_short(entries("synthesis").at(0));
  check_outcome(with_cache(synth), 0);
  BOOST_TEST(results()["synthesis"] == measured);
}

BOOST_AUTO_TEST_CASE(an_entry_that_is_altered_or_empty_is_dropped) {
  const auto entry = [&] { return cache_entry("synthesis", "test of damage"); };
  write("answer.json", "1234");
  for (const char* damaged : {"1235", "12345", ""}) {
    store_in_cache(path("answer.json"), entry());
    BOOST_TEST(read(entry()) == "1234");
    write(entry(), damaged);
    BOOST_TEST(!exists(entry()));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
