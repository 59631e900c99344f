#include <boost/test/unit_test.hpp>
#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cmacsim/dispatch/dispatcher.hpp"
#include "support/errors.hpp"
#include "support/tool_runner.hpp"

namespace cmacsim::dispatch {
namespace {

// Each request's answer, or else its failure.
Json outcomes(const Handler& handler, const std::vector<Json>& requests, uint64_t jobs) {
  Json all = Json::array();
  local_dispatcher(handler, jobs)
      ->run(requests, [&](size_t index, const Json& answer, const std::string& failure) {
        BOOST_TEST(all[index].is_null());
        all[index] = failure.empty() ? answer : Json(failure);
      });
  return all;
}

Json served(const Json& order) {
  const Service echo = [](const Json& context) -> Handler {
    return [context](const Json& request) { return Json::array({context, request}); };
  };
  std::istringstream in(order.dump());
  std::ostringstream out;
  serve(in, out, {{"echo", echo}});
  return Json::parse(out.str());
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_crash_or_an_exception_spoils_only_its_own_request) {
  const Handler square = [](const Json& request) {
    if (request == 2) std::raise(SIGKILL);
    if (request == 3) throw std::runtime_error("no threes");
    return Json(request.get<int>() * request.get<int>());
  };
  for (const uint64_t jobs : {1, 3}) {
    BOOST_TEST(outcomes(square, {1, 2, 3, 4, 5}, jobs) ==
               Json({1, "its process died: Killed", "no threes", 16, 25}));
  }
}

BOOST_AUTO_TEST_CASE(a_request_whose_process_was_killed_once_is_tried_again) {
  const ScratchFolder folder;
  const Handler dies_once = [&](const Json& request) {
    if (create_directory(folder.path() / "tried")) std::raise(SIGKILL);
    return request;
  };
  BOOST_TEST(outcomes(dies_once, {7, 8}, 1) == Json({7, 8}));
}

BOOST_AUTO_TEST_CASE(answers_longer_than_a_pipe_arrive_whole) {
  const Handler letters = [](const Json& request) { return Json(std::string(request, 'x')); };
  BOOST_TEST((outcomes(letters, {300'000, 200'000}, 2) ==
              Json::array({std::string(300'000, 'x'), std::string(200'000, 'x')})));
}

BOOST_AUTO_TEST_CASE(a_worker_uses_the_copies_of_files_and_refuses_another_version) {
  Json order = {{"version", CMACSIM_VERSION},
                {"service", "echo"},
                {"copies", {{"/a.csv", "/copy/a.csv"}}},
                {"context", {{"table", "/a.csv"}}},
                {"request", {"/a.csv", "/b.csv", 1}}};
  BOOST_TEST(served(order)["answer"].dump() ==
             R"([{"table":"/copy/a.csv"},["/copy/a.csv","/b.csv",1]])");
  order["version"] = "0.0";
  BOOST_CHECK_THROW(served(order), InputError);
  BOOST_CHECK_THROW(served("nonsense"), InputError);
}

}  // namespace cmacsim::dispatch
