#include "support/child_process.hpp"

#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <csignal>

namespace cmacsim::tests {

BOOST_AUTO_TEST_CASE(messages_arrive_whole_and_in_order_and_a_throw_is_the_last) {
  std::string longer_than_the_pipe(3'000'001, 'x');
  longer_than_the_pipe[70'000] = '\0';
  const std::string texts[] = {"first", "", longer_than_the_pipe};
  ChildProcess child([&](const ChildProcess::Send& send) {
    for (int index = 0; index < 3; ++index) send({index + 1, texts[index]});
    throw std::runtime_error("two\nlines");
  });
  for (int index = 0; index < 3; ++index) {
    const Message message = child.receive().value();
    BOOST_TEST(message.kind == index + 1);
    BOOST_TEST((message.bytes == texts[index]));
  }
  const Message failure = child.receive().value();
  BOOST_TEST(failure.kind == Message::kFailure);
  BOOST_TEST(failure.bytes == "two\nlines");
  BOOST_TEST(!child.receive());
  BOOST_TEST(child.wait() == "left with status 0");
}

BOOST_AUTO_TEST_CASE(a_death_is_told_from_an_exit) {
  ChildProcess killed([](const auto&) { std::raise(SIGKILL); });
  ChildProcess leaving([](const auto&) { _exit(3); });
  BOOST_TEST(!killed.receive());
  BOOST_TEST(killed.wait() == "died: Killed");
  BOOST_TEST(leaving.wait() == "left with status 3");
}

BOOST_AUTO_TEST_CASE(the_child_that_speaks_is_found_and_dies_with_its_object) {
  pid_t process = 0;
  {
    const ChildProcess silent([](const auto&) { pause(); });
    ChildProcess speaking([](const ChildProcess::Send& send) {
      send({1, std::to_string(getpid())});
      pause();
    });
    BOOST_TEST(ChildProcess::first_ready({&silent, &speaking}) == 1U);
    process = std::stoi(std::string(speaking.receive().value().bytes));
    BOOST_TEST(kill(process, 0) == 0);
  }
  BOOST_TEST(kill(process, 0) != 0);
}

}  // namespace cmacsim::tests
