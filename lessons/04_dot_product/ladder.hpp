#pragma once

// How each rung of the dot product's ladder is built and launched. Plain OpenCL.

#include <array>

#include "../shared/ladder/tuning.hpp"

namespace clsandbox {

inline constexpr std::array<Rung, 5> dot_rungs{{{"tree of neighbours", "ladder/1_neighbours.cl"},
                                                {"tree of halves", "ladder/2_halves.cl"},
                                                {"many per item", "ladder/3_many_per_item.cl"},
                                                {"one run per group", "ladder/4_runs.cl"},
                                                {"wide loads", "ladder/5_vectors.cl"}}};

struct DotPlan {
  std::size_t group = 256;
  std::size_t per_item = 1;  ///< The launch has this many elements for each work-item.
  std::string options;
};

inline DotPlan plan_dot(std::size_t rung, Hardware hardware) {
  if (rung < 2)
    return {};
  if (rung == 2 || hardware != Hardware::vector_cpu)
    return {256, 32, "-D VECTOR=float4 -D STREAMS=1"};
  return {1, 1U << 17U, "-D VECTOR=float16 -D STREAMS=4"};
}

/// A whole dot product on the device: the rung's kernel, then `finish` until one sum is left.
class DeviceDot {
 public:
  DeviceDot(cl::CommandQueue queue, cl::Kernel first, cl::Kernel finish, const DotPlan& plan,
            cl_uint n)
      : queue_(std::move(queue)),
        first_(std::move(first)),
        finish_(std::move(finish)),
        n_(n),
        group_(group_within_limit(queue_, first_, plan.group)),
        finish_group_(group_within_limit(queue_, finish_, plan.group)),
        groups_(divide_up(n, group_ * plan.per_item)) {
    for (cl::Buffer* buffer : {&sums_, &spare_})
      *buffer = {queue_.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, groups_ * sizeof(float)};
  }

  void enqueue(const cl::Buffer& a, const cl::Buffer& b) {
    set_arguments(first_, a, b, sums_, cl::Local(group_ * sizeof(float)), n_);
    queue_.enqueueNDRangeKernel(first_, cl::NullRange, groups_ * group_, group_);
    for (std::size_t count = groups_; count > 1;) {
      set_arguments(finish_, sums_, spare_, cl::Local(finish_group_ * sizeof(float)),
                    static_cast<cl_uint>(count));
      count = divide_up(count, 4096);
      queue_.enqueueNDRangeKernel(finish_, cl::NullRange, count * finish_group_, finish_group_);
      std::swap(sums_, spare_);
    }
  }

  /// The partial sums, and after enqueue() the answer, as its first float.
  const cl::Buffer& sums() const { return sums_; }

 private:
  cl::CommandQueue queue_;
  cl::Kernel first_, finish_;
  cl_uint n_;
  std::size_t group_, finish_group_, groups_;
  cl::Buffer sums_, spare_;
};

}  // namespace clsandbox
