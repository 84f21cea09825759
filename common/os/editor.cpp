#include "os/editor.hpp"

#include <iomanip>
#include <set>
#include <sstream>

#include "clsandbox/failure.hpp"
#include "os/environment.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "os/system.hpp"

namespace clsandbox {

void start_editor(const fs::path& file) {
  std::vector<std::string> words;
  std::istringstream visual(environment("VISUAL").value_or(""));
  for (std::string word; visual >> std::quoted(word, '"', native::is_windows ? '\0' : '\\');)
    words.push_back(word);
  const std::set<fs::path> need_a_terminal{"vi", "vim", "nvim", "nano", "micro", "hx", "joe", "ed"};
  if (words.empty() || need_a_terminal.contains(fs::path(words[0]).stem()))
    words = {std::string(native::desktop_opener())};
  words.push_back(fs::absolute(file).string());
  try {
    start_detached(words);
  } catch (const BadInput& failure) {
    throw BadInput(std::string(failure.what()) + " Open " + shown_path(file) +
                   " in any editor, or name yours in VISUAL.");
  }
}

}  // namespace clsandbox
