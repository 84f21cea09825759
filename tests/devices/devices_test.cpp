#include <doctest/doctest.h>

#include "clsandbox/devices.hpp"
#include "clsandbox/errors.hpp"
#include "clsandbox/failure.hpp"

using namespace clsandbox;

TEST_CASE("the best working device is chosen, on any platform") {
  Machine machine;
  machine.devices = {{.index = 0,
                      .name = "pthread",
                      .vendor = "AuthenticAMD",
                      .type = DeviceType::cpu,
                      .compute_units = 64},
                     {.index = 1,
                      .name = "UHD 620",
                      .vendor = "Intel",
                      .type = DeviceType::gpu,
                      .compute_units = 24,
                      .shares_host_memory = true},
                     {.index = 2,
                      .name = "RTX 4090",
                      .vendor = "NVIDIA",
                      .type = DeviceType::gpu,
                      .compute_units = 8},
                     {.index = 3,
                      .name = "Radeon",
                      .type = DeviceType::gpu,
                      .compute_units = 99,
                      .fault = "crashes"}};
  CHECK(choose_device(machine).index == 2);
  CHECK(choose_device(machine, "CPU").index == 0);
  CHECK(choose_device(machine, "1").index == 1);
  CHECK(choose_device(machine, "4090").index == 2);
  CHECK(choose_device(machine, "gpu", "intel").index == 1);
  CHECK_THROWS_WITH_AS(choose_device(machine, "radeon"), doctest::Contains("crashes"), NoDevice);
  CHECK_THROWS_WITH_AS(choose_device({}), doctest::Contains("No GPU is needed"), NoDevice);
}

TEST_CASE("every error of OpenCL 1.2 has a name and a cause") {
  for (int code = -68; code < 0; ++code)
    if (code <= -30 || code >= -19)
      CHECK(error_name(code).starts_with("CL_"));
  CHECK(explain_error(-37, "clCreateBuffer")
            .starts_with("clCreateBuffer failed with CL_INVALID_HOST_PTR (-37). A host"));
}
