#include "source/signature.hpp"

#include <doctest/doctest.h>

#include "clsandbox/snapshot.hpp"
#include "source/tokens.hpp"

using namespace clsandbox;

TEST_CASE("each of C's spellings of a type has one name") {
  std::string types;
  for (const Parameter& parameter :
       parse_signature("k(unsigned a, long int b, signed c, int unsigned d, signed char e, "
                       "__global const unsigned short int *restrict f, image2d_t g /* x, y */)")
           .parameters)
    types += parameter.spelled() + parameter.name + ";";
  CHECK(types == "uinta;longb;intc;uintd;chare;global ushort *f;read_only image2d_tg;");
  CHECK(parse_signature("void k(void)").parameters.empty());
}

TEST_CASE("comments, literals and directives are told from code") {
  const std::string text = "#define A \\\n  b\nc /* d\n*/ \"e // \\\"\" // f \\\ng\nh 'i";
  std::string code;
  for (const Token& token : code_tokens(text))
    code += std::to_string(token.line) + std::string(token.text) + " ";
  CHECK(code == "3c 4\"e // \\\"\" 6h 6'i ");
  CHECK(without_comments(text, true) ==
        "#define A \\\n  b\nc     \n   \"       \"       \n \nh ' ");
}
