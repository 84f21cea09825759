#include "base/json_lines.hpp"

#include <nlohmann/json.hpp>

namespace clsandbox {

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void print_json_line(const Json& object, std::FILE* stream) {
  std::fputs((json_text(object) + '\n').c_str(), stream);
  std::fflush(stream);
}

}  // namespace clsandbox
