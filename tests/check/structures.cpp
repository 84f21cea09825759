#include "check/checking.hpp"
#include "clsandbox/building_cases.hpp"

using namespace clsandbox;

TEST_CASE("a job holds structures, doubles, build options and many launches") {
  if (!test::with_simulator())
    return;
  struct Body {
    std::int16_t kicks;
    double speed;
  };
  const auto bodies = [](const ListSize& size) {
    const StructLayout layout{sizeof(Body), {{"kicks", Scalar::i16, 0}, {"speed", Scalar::f64, 8}}};
    const auto after = [&](std::int16_t kicks) {
      return bytes_of(std::vector<Body>(size.n, {kicks, 1 + kicks * 3 * 0x1p-40}));
    };
    Case job = size.run("kick", {as_structures(updated("bodies", after(0), after(20)), layout),
                                 value("push", 0x1p-40), uint_value("n", size.n)});
    job.launches.resize(20, job.launches[0]);
    return job;
  };
  const Contract contract{{"kick(global Body *bodies, double push, uint n)"},
                          for_sizes(std::vector<ListSize>{{1, 1}, {5, 4}}, bodies),
                          "-D GAIN=3"};
  Checker checker(test::cpu());
  const auto verdict = [&](const std::string& members, const std::string& push) {
    return *checker.check(
        test::kernel_text("typedef struct {" + members +
                          "} Ball;\n"
                          "kernel void kick(global Ball *b, double push, unsigned n) {\n"
                          "  uint i = get_global_id(0);\n  if (i >= n) return;\n"
                          "  b[i].k += 1;\n  b[i].v += " +
                          push + ";\n}\n"),
        contract);
  };
  const Verdict right = verdict("short k; double v;", "GAIN * push");
  CHECK_MESSAGE(right.passed, describe("kick", right));
  CHECK(right.shown.at(0).columns == 2);
  const Verdict wrong = verdict("short k; double v;", "1");
  CHECK_MESSAGE(test::says(wrong.findings.at(0).message, "leaves 21 in b[0].speed"),
                describe("kick", wrong));
  const Verdict packed = verdict("short k; float v;", "GAIN * push");
  CHECK(packed.findings.at(0).kind == FindingKind::signature);
  CHECK(test::says(packed.findings.at(0).message, "8 bytes: short k at 0, float v at 4"));
}
