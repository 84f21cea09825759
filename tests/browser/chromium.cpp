#include "browser/chromium.hpp"

#include <unistd.h>

#include "support/running_lesson.hpp"

namespace clsandbox::test {

Chromium::Chromium() : driver_({.words = {"chromedriver", "--port=0"}, .output = Stream::pipe}) {
  const std::string mark = "successfully on port ";
  std::string said;
  while (!driver_.output().ended() && said.find('.', said.find(mark)) == std::string::npos)
    said += driver_.output().read(long_wait);
  address_ =
      "http://127.0.0.1:" + std::to_string(std::stoi(said.substr(said.find(mark) + mark.size()))) +
      "/";

  std::vector<std::string> flags{"--headless",
                                 "--disable-gpu",
                                 "--disable-quic",
                                 "--no-first-run",
                                 "--disable-background-networking",
                                 "--disable-component-update",
                                 "--disable-sync",
                                 "--user-data-dir=" + profile_.path().string()};
  // Its sandbox does not start for root, or in a chroot.
  if (geteuid() == 0 || fs::exists("/etc/debian_chroot"))
    flags.emplace_back("--no-sandbox");
  Json wishes;
  wishes["capabilities"]["alwaysMatch"]["goog:chromeOptions"]["args"] = flags;
  const std::string session = post("session", wishes).at("sessionId");
  address_ += "session/" + session + "/";
}

Chromium::~Chromium() {
  address_.pop_back();
  run_to_end({.words = {"curl", "--noproxy", "*", "--request", "DELETE", address_}}, long_wait);
}

Json Chromium::post(const std::string& command, const Json& body) const {
  const Finished reply = run_to_end({.words = {"curl", "--noproxy", "*", "--fail-with-body",
                                               "--json", body.dump(), address_ + command}},
                                    long_wait);
  if (reply.ending.status != 0)
    throw std::runtime_error(command + ": " + reply.output);
  return Json::parse(reply.output).at("value");
}

Json Chromium::evaluate(const std::string& expression) const {
  return post("execute/sync", {{"script", "return " + expression}, {"args", Json::array()}});
}

void Chromium::type(const std::string& letters, bool control) const {
  std::vector<std::string> names;
  for (const char letter : letters)
    names.emplace_back(1, letter);
  press(names, control);
}

void Chromium::press(const std::vector<std::string>& names, bool control) const {
  const std::string control_key = "\uE009";
  Json keys = Json::array();
  if (control)
    keys.push_back({{"type", "keyDown"}, {"value", control_key}});
  for (const std::string& name : names)
    for (const char* type : {"keyDown", "keyUp"})
      keys.push_back({{"type", type}, {"value", name}});
  if (control)
    keys.push_back({{"type", "keyUp"}, {"value", control_key}});
  post("actions", {{"actions", {{{"type", "key"}, {"id", "keyboard"}, {"actions", keys}}}}});
}

}  // namespace clsandbox::test
