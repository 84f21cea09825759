#include "doctor/doctor.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "os/environment.hpp"
#include "support/places.hpp"
#include "support/running_lesson.hpp"

using namespace clsandbox;

namespace {

using Codes = std::vector<std::string>;

std::string fake(const std::string& fault) {
  return (test::build_folder() / "tests" / ("fake_" + fault + ".so")).string();
}

test::Outcome doctor(const fs::path& vendors, std::map<std::string, std::string> environment = {}) {
  environment.insert({{"OCL_ICD_VENDORS", vendors.string()},
                      {"RUSTICL_ENABLE", ""},
                      {"DISPLAY", ""},
                      {"WAYLAND_DISPLAY", ""},
                      {"XDG_RUNTIME_DIR", ""},
                      {"SDL_VIDEODRIVER", ""}});
  return test::run_program({"clsandbox", "doctor", "--json"}, environment);
}

/// The codes of the faults whose message holds `subject`.
Codes faults_about(const test::Outcome& outcome, const std::string& subject) {
  Codes codes;
  for (const Json& fault : outcome.events("fault")) {
    CHECK_FALSE(fault.at("fix").get<std::string>().empty());
    if (fault.at("message").get<std::string>().find(subject) != std::string::npos)
      codes.push_back(fault.at("code"));
  }
  return codes;
}

Codes codes_of(const Examination& found) {
  const std::vector<Diagnosis> diagnoses = diagnose(found);
  Codes codes(diagnoses.size());
  std::transform(diagnoses.begin(), diagnoses.end(), codes.begin(),
                 [](const Diagnosis& each) { return each.code; });
  return codes;
}

Examination with_an_nvidia_gpu() {
  return {.machine = {.drivers = {{.platforms = {{"NVIDIA CUDA"}}}},
                      .devices = {{.platform = "NVIDIA CUDA",
                                   .name = "GeForce",
                                   .vendor = "NVIDIA Corporation",
                                   .type = DeviceType::gpu}}},
          .gl_vendor = "NVIDIA Corporation",
          .gl_renderer = "GeForce"};
}

}  // namespace

TEST_CASE("the doctor names the fault of each broken driver") {
  const TemporaryFolder vendors;
  for (const std::string fault :
       {"crashes", "cannot_build", "crashes_in_build", "no_platform", "no_device", "no_memory"})
    write_file(vendors.path() / (fault + ".icd"), fake(fault) + "\n");
  write_file(vendors.path() / "gone.icd", "libgone.so.1\n");
  write_file(vendors.path() / "empty.icd", "");
  write_file(vendors.path() / "maths.icd", "libm.so.6\n");
  write_file(vendors.path() / "windows.icd", fake("no_memory") + "\r\n");
  write_file(vendors.path() / "torn.so", "not a library");
  write_file(vendors.path() / "torn.icd", (vendors.path() / "torn.so").string());

  const test::Outcome outcome = doctor(vendors.path());
  INFO(outcome.output);
  CHECK(outcome.status == 3);
  CHECK(faults_about(outcome, "fake_crashes.so") == Codes{"driver-crashes"});
  CHECK(faults_about(outcome, "Fake crashes_in_build") == Codes{"driver-crashes"});
  CHECK(faults_about(outcome, "no compiler here") == Codes{"cannot-build"});
  CHECK(faults_about(outcome, "fake_no_platform.so") == Codes{"no-platform"});
  CHECK(faults_about(outcome, "rusticl") == Codes{"rusticl-enable"});
  CHECK(faults_about(outcome, "CL_OUT_OF_RESOURCES").at(0) == "kernel-fails");
  CHECK(faults_about(outcome, "gone.icd") == Codes{"missing-library"});
  CHECK(faults_about(outcome, "empty.icd") == Codes{"bad-icd-file"});
  CHECK(faults_about(outcome, "windows.icd") == Codes{"bad-icd-file"});
  CHECK(faults_about(outcome, "maths.icd") == Codes{"not-a-driver"});
  CHECK(faults_about(outcome, "torn.so") == Codes{"unloadable-library"});
  CHECK(faults_about(outcome, "no display") == Codes{"no-display"});
}

TEST_CASE("the doctor names what a bare machine lacks") {
  const TemporaryFolder folder;
  write_file(folder.path() / "file", "");
  const test::Outcome outcome =
      doctor(folder.path(), {{"POCL_CACHE_DIR", (folder.path() / "file" / "cache").string()},
                             {"CLSANDBOX_NO_SIMULATOR", "1"}});
  CHECK(outcome.status == 3);
  CHECK(faults_about(outcome, "no ICD file") == Codes{"no-icd-file"});
  CHECK(faults_about(outcome, "cache") == Codes{"unwritable-cache"});
  CHECK(faults_about(outcome, "Oclgrind") == Codes{"no-simulator"});
}

TEST_CASE("the doctor finds the test machine's device and display") {
  const test::Display display;
  const test::Outcome outcome =
      test::run_program({"clsandbox", "doctor", "--json"}, {{"DISPLAY", display.name()}});
  CHECK(outcome.status == 0);
  const Json result = outcome.events("result").at(0);
  CHECK(result.at("usable") == true);
  CHECK(result.at("display") == true);
  CHECK(result.at("gl_renderer") != "");
}

TEST_CASE("the advice on a failed build follows from what the driver says") {
  const auto advice = [](const std::string& log) {
    Examination found = with_an_nvidia_gpu();
    found.machine.drivers[0].platforms[0].name = "Portable Computing Language";
    found.machine.devices[0].platform = "Portable Computing Language";
    found.machine.devices[0].fault = "The driver cannot build a small, correct kernel. " + log;
    return doctest::String(diagnose(found).at(0).fix.c_str());
  };
  CHECK(advice("error: linker command failed") == doctest::Contains("binutils"));
  CHECK(advice("error: unknown target CPU 'generic'") == doctest::Contains("processor"));
  CHECK(advice("Build option -cl-std specified OpenCL C version 2.0") ==
        doctest::Contains("option"));
  CHECK(advice("something else") == doctest::Contains("no cause"));
}

TEST_CASE("the doctor says that PoCL lacks its linker, which PoCL only prints") {
  const TemporaryFolder empty;
  const test::Outcome outcome = test::run_program(
      {"clsandbox", "doctor", "--json"},
      {{"PATH", empty.path().string()}, {"POCL_CACHE_DIR", empty.path().string()}});
  INFO(outcome.output);
  // A PoCL that finds its linker without PATH has nothing to report.
  if (outcome.status != 0)
    CHECK(faults_about(outcome, "linker command failed") == Codes{"cannot-build"});
  else
    test::leave_out("this driver needs no linker on PATH");
}

TEST_CASE("a driver that only OCL_ICD_FILENAMES names is listed, and lessons run on it") {
  const Machine machine = probe_machine();
  const DeviceInfo device = choose_device(machine);
  const auto driver =
      std::find_if(machine.drivers.begin(), machine.drivers.end(),
                   [&](const DriverInfo& each) { return each.icd_file == device.driver; });
  const TemporaryFolder empty;
  const std::map<std::string, std::string> named{
      {"OCL_ICD_VENDORS", empty.path().string()},
      {"OCL_ICD_FILENAMES", fake("crashes") + ":" + driver->library},
      {"CLSANDBOX_MACHINE", ""}};
  const test::Outcome outcome = doctor(empty.path(), named);
  CHECK(outcome.events("result").at(0).at("device") == device.name);
  CHECK(faults_about(outcome, "fake_crashes.so") == Codes{"driver-crashes"});
  CHECK(test::run_program({"02_buffer_sum", "--headless"}, named).status == 0);
}

TEST_CASE("the doctor sees WSL, and a render node that cannot be opened") {
  const TemporaryFolder root;
  write_file(root.path() / "proc/sys/kernel/osrelease", "5.15.153.1-microsoft-standard-WSL2\n");
  write_file(root.path() / "dev/dri/renderD128", "");
  // Even root cannot open this one.
  fs::create_symlink("nowhere", root.path() / "dev/dri/renderD129");
  const std::string vendors = environment("OCL_ICD_VENDORS").value_or("");
  set_environment("OCL_ICD_VENDORS", root.path().string());
  const Examination found = examine_machine(root.path());
  set_environment("OCL_ICD_VENDORS", vendors);
  CHECK(found.closed_gpu_files == std::vector{root.path() / "dev/dri/renderD129"});
  const Codes codes = codes_of(found);
  CHECK(std::count(codes.begin(), codes.end(), "render-node") == 1);
  CHECK(codes.back() == "wsl");
}

TEST_CASE("the doctor says when GL and OpenCL are on different GPUs") {
  Examination found = with_an_nvidia_gpu();
  CHECK(codes_of(found).empty());
  found.gl_vendor = "Intel";
  found.gl_renderer = "Mesa Intel(R) UHD Graphics";
  REQUIRE(codes_of(found) == Codes{"different-gpus"});
  CHECK(diagnose(found)[0].fix.find("__NV_PRIME_RENDER_OFFLOAD") != std::string::npos);
  found.machine.devices[0].type = DeviceType::cpu;
  CHECK(codes_of(found).empty());
}

TEST_CASE("on Windows, the doctor knows the registry, Remote Desktop and the watchdog") {
  Examination found{.simulator_fault = "None.", .windows = WindowsFindings{}};
  CHECK(codes_of(found) == Codes{"no-driver", "no-simulator"});
  found.windows->drivers = {{"Vendors", "old.dll", true, "Not found."},
                            {"Vendors", "off.dll", false}};
  CHECK(codes_of(found) ==
        Codes{"no-driver", "unloadable-library", "disabled-driver", "no-simulator"});
  found.windows->drivers = {{"Class", "nvopencl64.dll"}};
  CHECK(codes_of(found) == Codes{"no-platform", "no-simulator"});
  found.machine.drivers = {{.fault = "The driver crashes while it lists its devices."}};
  CHECK(codes_of(found) == Codes{"driver-crashes", "no-simulator"});
  CHECK(diagnose(found)[0].fix.ends_with("nvopencl64.dll."));

  found = with_an_nvidia_gpu();
  found.windows = WindowsFindings{.watchdog_seconds = 8};
  CHECK(codes_of(found) == Codes{"watchdog"});
  CHECK(diagnose(found)[0].fault.find("busy for 8 s") != std::string::npos);
  found.display_fault = "OpenGL is too old: it is 1.1.0.";
  CHECK(codes_of(found) == Codes{"no-opengl", "watchdog"});
  found.windows->remote_desktop = true;
  CHECK(codes_of(found) == Codes{"remote-desktop", "watchdog"});
  for (const Diagnosis& each : diagnose(found))
    CHECK((each.fault + each.fix).find("apt") == std::string::npos);
}
