#include <CL/cl.h>
#include <doctest/doctest.h>

#include "os/environment.hpp"
#include "tracing/layer.hpp"

using namespace clsandbox;

// This is the only case that calls OpenCL in the test's own process.
TEST_CASE("a process watches its own calls") {
  for (const auto& [name, value] : layer_environment())
    set_environment(name, value);
  CHECK(loaded_layer() == nullptr);
  const auto make_calls = [](std::size_t count) {
    cl_uint platforms = 0;
    for (std::size_t i = 0; i < count; ++i)
      clGetPlatformIDs(0, nullptr, &platforms);
  };
  make_calls(1);
  LayerControl* layer = loaded_layer();
  REQUIRE(layer != nullptr);

  layer->clear();
  make_calls(5000);
  const Trace unwatched = layer->trace();
  CHECK(unwatched.calls_made == 5000);
  CHECK(unwatched.calls.size() >= 300);
  CHECK(unwatched.calls.size() < calls_kept);

  const std::uint64_t version = layer->version();
  layer->set_watched(true);
  make_calls(5000);
  const Trace watched = layer->trace();
  CHECK(layer->version() > version);
  REQUIRE(watched.calls.size() == calls_kept);
  CHECK(watched.calls.back().number - watched.calls.front().number == calls_kept - 1);
  CHECK(watched.calls.back().number == unwatched.calls.front().number + 9999);

  layer->clear();
  layer->change_unlisted(1);
  make_calls(3);
  layer->change_unlisted(-1);
  make_calls(2);
  CHECK(layer->trace().calls.size() == 2);
}
