#pragma once

namespace clsandbox {

class Session;

/// Runs the step once with no window, prints what came of it, and returns the exit status.
int run_headless(Session& session);

}  // namespace clsandbox
