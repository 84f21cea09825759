#include "source/signature.hpp"

#include <set>

#include "source/tokens.hpp"
#include "source/type_names.hpp"

namespace clsandbox {
namespace {

/// "uint" for `unsigned`, "long" for `signed long int`, and any other name as it is.
std::string usual_name(std::set<std::string_view> words) {
  const char* sign = words.erase("unsigned") != 0 ? "u" : "";
  for (const char* implied : {"signed", "int", "struct"})
    words.erase(implied);
  std::string name = words.empty() ? "int" : "";
  for (const std::string_view word : words)
    name += word;
  return sign + name;
}

Parameter parameter_from(std::vector<std::string_view> words) {
  Parameter parameter{.name = std::string(words.back())};
  words.pop_back();
  std::set<std::string_view> type;
  for (std::string_view word : words) {
    if (word.starts_with("__"))
      word.remove_prefix(2);
    if (word == "global" || word == "constant" || word == "local" || word == "read_only" ||
        word == "write_only")
      parameter.qualifier = word;
    else if (word == "*")
      parameter.pointer = true;
    else if (word != "const" && word != "restrict" && word != "volatile" && word != "private")
      type.insert(word);
  }
  parameter.type = usual_name(type);
  if (parameter.type.starts_with("image") && parameter.qualifier.empty())
    parameter.qualifier = "read_only";
  return parameter;
}

}  // namespace

std::size_t Parameter::lanes() const {
  return layout.size != 0 ? layout.size : number_type(type).value_or(NumberType{}).lanes();
}

std::string Parameter::spelled() const {
  return (qualifier.empty() ? "" : qualifier + " ") + type + (pointer ? " *" : "");
}

Signature parse_signature(std::string_view text) {
  Signature signature;
  std::vector<std::string_view> words;
  for (const Token& token : code_tokens(text)) {
    if (token.text == "(" && !words.empty()) {
      signature.kernel = words.back();
    } else if (token.text != "," && token.text != ")") {
      words.push_back(token.text);
      continue;
    } else if (words.size() > 1) {
      signature.parameters.push_back(parameter_from(words));
    }
    words.clear();
  }
  return signature;
}

int kernel_line(const std::string& kernel, std::string_view source) {
  const std::vector<Token> tokens = code_tokens(source);
  for (std::size_t i = 1; i < tokens.size(); ++i)
    if (tokens[i].text == kernel && tokens[i - 1].text == "void")
      return tokens[i].line;
  return 0;
}

}  // namespace clsandbox
