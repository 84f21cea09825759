#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace clsandbox {

/// The same program on the same lines, in which no loop can go on for ever. Nothing if it has no
/// loop. What macros hide from the tokenizer gives a text that does not build.
///
/// Each of `kernels` takes two more arguments, before its own. The first is a `uint`: the most
/// turns that a work-item may make in a row in one loop. Over the whole launch, an inner loop may
/// make eight times as many. The second is a buffer of one `uint`, which gets the line of a loop
/// that was cut short. Each loop has its own counts, so the items of a group leave a loop around a
/// barrier together.
std::optional<std::string> with_bounded_loops(std::string_view source,
                                              const std::set<std::string>& kernels);

}  // namespace clsandbox
