#pragma once

#include <string>
#include <string_view>

namespace clsandbox {

/// Such as "CL_INVALID_HOST_PTR".
std::string error_name(int code);

/// The likely cause, in a sentence or two. `call` sharpens it, and may be empty.
std::string error_cause(int code, std::string_view call);

/// "CALL failed with NAME (CODE). CAUSE"
std::string explain_error(int code, std::string_view call);

}  // namespace clsandbox
