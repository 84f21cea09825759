#include <doctest/doctest.h>

#include <thread>

#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "os/process.hpp"

using namespace clsandbox;

TEST_CASE("a file is written through a link") {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "a.txt", link = folder.path() / "link";
  write_file(file, "one");
  fs::create_symlink(file, link);
  write_file(link, "two");
  CHECK(read_file(file) == "two");
  CHECK(fs::is_symlink(link));
}

TEST_CASE("words reach a program as they are") {
  const Finished finished =
      run_to_end({.words = {"printf", "[%s]", "a b", "$HOME;'"}}, Milliseconds(60'000));
  CHECK(finished.output == "[a b][$HOME;']");
  CHECK(finished.ending.status == 0);
  CHECK_THROWS_AS(Process({.words = {"/no/such/program"}}), BadInput);
}

TEST_CASE("a program that crashes, hangs or floods is contained") {
  CHECK(run_to_end({.words = {"sh", "-c", "kill -SEGV $$"}}, Milliseconds(60'000)).ending.status ==
        139);
  const Finished flood = run_to_end({.words = {"yes"}}, Milliseconds(1500), 100);
  CHECK(flood.timed_out);
  CHECK(flood.output.size() == 100);
}

TEST_CASE("a kill from outside is told from a crash, and from our own kill") {
  const auto cause = [](const std::string& script, int patience = 60'000) {
    return run_to_end({.words = {"sh", "-c", script}}, Milliseconds(patience)).ending.outside_cause;
  };
  for (const std::string signal : {"KILL", "TERM", "USR1"})
    CHECK(cause("kill -" + signal + " $$").starts_with("was killed from outside"));
  for (const std::string signal : {"SEGV", "ABRT", "FPE"})
    CHECK(cause("kill -" + signal + " $$").empty());
  CHECK(cause("exit 1").empty());
  CHECK(cause("exec sleep 60", 50).empty());
}

TEST_CASE("a child outlives the thread that started it, and messages cross whole") {
  std::optional<Process> echo;
  std::thread([&] {
    echo.emplace(Command{.words = {"sh", "-c", "exec cat <&3 >&3"}, .channel = true});
  }).join();
  const std::string large(3'000'000, '\n');
  std::thread sender([&] { echo->channel().send(large); });
  CHECK((echo->channel().receive(Milliseconds(60'000)) == large));
  sender.join();
  CHECK_FALSE(echo->channel().receive(Milliseconds(10)));
  echo->kill();
  CHECK_FALSE(echo->channel().receive(Milliseconds(1000)));
  CHECK(echo->channel().ended());
}
