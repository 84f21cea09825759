#pragma once

#include <functional>

#include "course/progress.hpp"

namespace clsandbox {

/// progress.json in a workspace. While that file is damaged or from a later release, it is left as
/// it is, and changes go to a second file. The two become one again once the first can be used.
struct StoredProgress {
  Progress progress;    ///< All that could be read.
  std::string trouble;  ///< For the user; empty if progress.json is sound.
};

StoredProgress read_progress(const fs::path& workspace);

/// The caller holds the workspace's lock. Throws BadInput if the change cannot be stored.
StoredProgress update_progress(const fs::path& workspace,
                               const std::function<void(Progress&)>& change);

}  // namespace clsandbox
