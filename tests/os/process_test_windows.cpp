// The child in these tests is this program, told to run one of the cases that are otherwise
// skipped.

#include <doctest/doctest.h>

#include <thread>

#include "clsandbox/failure.hpp"
#include "os/environment.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "os/windows.hpp"

using namespace clsandbox;

namespace {

constexpr Milliseconds patience(60'000);

Command child(const std::string& part) {
  return {.words = {running_program().string(), "--no-skip", "--test-case=child: " + part},
          .output = Stream::discard,
          .channel = true};
}

}  // namespace

TEST_CASE("child: echo" * doctest::skip()) {
  for (Channel parent = Channel::to_parent().value(); const auto text = parent.receive(patience);)
    parent.send(*text);
}

TEST_CASE("child: words" * doctest::skip()) {
  std::string words = environment("Clsandbox_Word").value_or("");
  for (int i = 3; i < __argc; ++i)
    words.append("|").append(__argv[i]);
  Channel::to_parent()->send(words);
}

TEST_CASE("child: crash" * doctest::skip()) {
  Channel::to_parent();
  RaiseException(STATUS_ACCESS_VIOLATION, 0, 0, nullptr);
}

TEST_CASE("child: abort" * doctest::skip()) {
  Channel::to_parent();
  std::abort();
}

TEST_CASE("child: sleep" * doctest::skip()) {
  Sleep(INFINITE);
}

TEST_CASE("child: parent" * doctest::skip()) {
  const Process grandchild(child("sleep"));
  Channel::to_parent()->send(std::to_string(GetProcessId(native::handle_of(grandchild.id()))));
  Sleep(INFINITE);
}

TEST_CASE("words and variables reach a program as they are") {
  Command command = child("words");
  command.words.insert(command.words.end(), {"a b", R"(C:\Zoë 学\)", R"(\"%PATH%"&)", "", "*"});
  command.environment["CLSANDBOX_WORD"] = "Zoë 学";
  CHECK(run_to_end(command, patience).last_message == R"(Zoë 学|a b|C:\Zoë 学\|\"%PATH%"&||*)");
  CHECK_THROWS_AS(Process({.words = {R"(C:\no\such\program)"}}), BadInput);
}

TEST_CASE("a crash, an abort and a hang are told apart") {
  CHECK(run_to_end(child("crash"), patience).ending.fault == "Access violation");
  CHECK(run_to_end(child("abort"), patience).ending.fault == "Aborted");
  CHECK(run_to_end(child("sleep"), Milliseconds(500)).timed_out);
}

TEST_CASE("messages cross whole, in both directions at once") {
  Process echo(child("echo"));
  const std::string large(3'000'000, '\n');
  std::thread sender([&] { echo.channel().send(large); });
  CHECK((echo.channel().receive(patience) == large));
  sender.join();
  CHECK_FALSE(echo.channel().receive(Milliseconds(10)));
  CHECK_FALSE(echo.channel().ended());
  echo.kill();
  CHECK_FALSE(echo.channel().receive(Milliseconds(1000)));
  CHECK(echo.channel().ended());
}

TEST_CASE("a child ends with its parent, however that ends") {
  Process parent(child("parent"));
  const native::Handle grandchild = native::own(
      OpenProcess(SYNCHRONIZE, FALSE, std::stoul(parent.channel().receive(patience).value())));
  CHECK(WaitForSingleObject(grandchild.get(), 100) == WAIT_TIMEOUT);
  TerminateProcess(native::handle_of(parent.id()), 1);
  CHECK(WaitForSingleObject(grandchild.get(), 60'000) == WAIT_OBJECT_0);
}

TEST_CASE("a file that an editor has locked is left whole, and the cause is named") {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "sum.cl";
  write_file(file, "mine");
  native::Handle editor = native::own(
      CreateFileW(file.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr));
  CHECK_THROWS_WITH_AS(write_file(file, "new"), doctest::Contains("sum.cl"), BadInput);
  CHECK(read_file(file) == "mine");
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
  const std::jthread lets_go([&] {
    Sleep(50);
    editor.reset();
  });
  write_file(file, "new");
  CHECK(read_file(file) == "new");
}
