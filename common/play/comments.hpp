#pragma once

// Finds the comments that belong to the kernels which a compiler has found in a source text.

#include "source/signature.hpp"

namespace clsandbox {

/// A comment's words, without its signs. One that is absent is empty, but has its subject's line.
struct Comment {
  std::string text;
  int line = 1;
};

struct CommentedKernel {
  Signature signature;
  int line = 1;
  std::vector<Comment> directives;  ///< Those above it that start with "play:", without that.
  std::vector<Comment> beside;      ///< For each parameter, the one that follows it on its line.
};

/// In the order of the source, with kernels that macros make last. Throws BadSource.
std::vector<CommentedKernel> find_comments(std::string_view text, std::vector<Signature> kernels);

}  // namespace clsandbox
