#pragma once

#include <map>

#include "clsandbox/opencl.hpp"
#include "simulator/protocol.hpp"

namespace clsandbox {

/// One device, and the program last built for it.
struct Bench {
  cl::Device device;
  cl::Context context;
  cl::CommandQueue queue;
  Observer* observer = nullptr;  ///< Only on the simulator.
  cl::Program program;           ///< Null if its loops had to be bounded, and could not be.
  std::map<std::string, Signature> kernels;
};

Ran run_case(Bench& bench, const RunRequest& request);

}  // namespace clsandbox
