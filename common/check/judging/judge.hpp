#pragma once

#include <string>
#include <vector>

#include "check/explaining/symptoms.hpp"
#include "clsandbox/snapshot.hpp"

namespace clsandbox {

/// Gathers the cases of one run, on the simulator or on a device, into findings: the root cause
/// first, each from the smallest case that shows it, and no repeats.
class Judge {
 public:
  /// `build_log` may hold a warning that explains a wrong result.
  Judge(const Snapshot& source, std::string build_log)
      : source_(source), build_log_(std::move(build_log)) {}

  /// `unwritten_read` is the read of unwritten memory that the result was shown to depend on, and
  /// `causes_faults` whether the other faults do too.
  void add(const Case& wanted, Ran ran, const std::optional<Fault>& unwritten_read = std::nullopt,
           bool causes_faults = false);
  /// A case that did not finish.
  void add_failure(const Case& wanted, Finding finding);
  /// A sentence on the wrong results, from an experiment.
  void remark(std::string sentence) { remark_ = std::move(sentence); }
  /// Follows a wrong value back to its inputs. `traced` runs its case again, with a trace.
  void trace_wrong_value(const std::function<Ran(const Case&)>& traced);

  const std::vector<Outcome>& outcomes() const { return outcomes_; }
  bool any_failed() const;
  bool held() const;
  std::vector<Finding> findings() const;
  /// With the cases that ran. If none failed, it shows `showcase`, or else one of middle size.
  Verdict verdict(const Case* showcase) const;

 private:
  struct Entry {
    Finding finding;
    int rank = 0;
    std::size_t outcome = 0;
    const Compared* output = nullptr;  ///< For a wrong or unwritten result.
  };

  /// Those worth telling, in order.
  std::vector<Entry> ranked() const;
  void keep(Finding finding, int rank, const Compared* output = nullptr);
  void add_result(const Compared& output, bool with_wrong_values);
  Finding unwritten_result(const Compared& output, std::size_t value) const;
  Finding wrong_result(const Compared& output, std::size_t value) const;

  const Snapshot& source_;
  std::string build_log_, remark_;
  std::vector<Outcome> outcomes_;  ///< Moving one leaves its `wrong` in place, for the entries.
  std::vector<Entry> entries_;
};

}  // namespace clsandbox
