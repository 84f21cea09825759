#pragma once

// One job, upload then kernel then download, with the waiting arranged in different ways.

#include <CL/opencl.hpp>
#include <algorithm>
#include <functional>
#include <vector>

namespace events {

using Floats = std::vector<float>;

// What the kernel does, on one core of the host.
inline Floats roots_on_host(const Floats& in, cl_uint rounds) {
  Floats out(in.size(), 1.0f);
  for (std::size_t i = 0; i < in.size(); ++i)
    for (cl_uint k = 0; k < rounds; ++k)
      out[i] = 0.5f * (out[i] + in[i] / out[i]);
  return out;
}

// A kernel whose first arguments are (in, out, n), and buffers for it.
struct Job {
  cl::Kernel kernel;
  cl::Buffer in, out;
};

inline Job make_job(const cl::Kernel& kernel, std::size_t count, cl_mem_flags flags = 0) {
  const cl::Context context = kernel.getInfo<CL_KERNEL_CONTEXT>();
  return {kernel, cl::Buffer(context, CL_MEM_READ_ONLY | flags, count * sizeof(float)),
          cl::Buffer(context, CL_MEM_WRITE_ONLY | flags, count * sizeof(float))};
}

// Returns at once. The kernel starts when the queue reaches it and all of `wait_list` are complete.
// Arguments are copied at this moment, so the kernel object is free for another launch.
inline cl::Event launch(const cl::CommandQueue& queue, Job job, std::size_t count,
                        const std::vector<cl::Event>& wait_list = {}) {
  job.kernel.setArg(0, job.in);
  job.kernel.setArg(1, job.out);
  job.kernel.setArg(2, static_cast<cl_uint>(count));
  const cl::Device device = queue.getInfo<CL_QUEUE_DEVICE>();
  const std::size_t group =
      std::min<std::size_t>(256, job.kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device));
  cl::Event event;
  queue.enqueueNDRangeKernel(job.kernel, cl::NullRange, (count + group - 1) / group * group, group,
                             &wait_list, &event);
  return event;
}

struct Trip {
  cl::Event upload, kernel, download;
};

// With CL_FALSE for `blocking`, the host must leave `in` and `out` alone, and alive, until the
// download's event is complete.
inline Trip round_trip(const cl::CommandQueue& queue, const Job& job, const float* in, float* out,
                       std::size_t count, cl_bool blocking) {
  const std::size_t bytes = count * sizeof(float);
  Trip trip;
  queue.enqueueWriteBuffer(job.in, blocking, 0, bytes, in, nullptr, &trip.upload);
  trip.kernel = launch(queue, job, count);
  queue.enqueueReadBuffer(job.out, blocking, 0, bytes, out, nullptr, &trip.download);
  // A driver may hold commands back until the queue is flushed.
  queue.flush();
  return trip;
}

// The four moments of a complete command, in nanoseconds on the device's clock. Its queue must have
// been made with CL_QUEUE_PROFILING_ENABLE.
struct Moments {
  cl_ulong queued = 0, submitted = 0, started = 0, ended = 0;
};

inline Moments moments(const cl::Event& event) {
  return {event.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>(),
          event.getProfilingInfo<CL_PROFILING_COMMAND_SUBMIT>(),
          event.getProfilingInfo<CL_PROFILING_COMMAND_START>(),
          event.getProfilingInfo<CL_PROFILING_COMMAND_END>()};
}

// Copies on one queue and the kernel on another. Only the wait lists order them.
inline Trip across_queues(const cl::CommandQueue& copies, const cl::CommandQueue& kernels,
                          const Job& job, const Floats& in, Floats& out, bool use_wait_lists) {
  const std::size_t bytes = in.size() * sizeof(float);
  Trip trip;
  std::vector<cl::Event> wait_list;
  copies.enqueueWriteBuffer(job.in, CL_FALSE, 0, bytes, in.data(), nullptr, &trip.upload);
  // A command must be flushed before one in another queue waits for it.
  copies.flush();

  if (use_wait_lists)
    wait_list = {trip.upload};
  trip.kernel = launch(kernels, job, in.size(), wait_list);
  kernels.flush();

  if (use_wait_lists)
    wait_list = {trip.kernel};
  copies.enqueueReadBuffer(job.out, CL_FALSE, 0, bytes, out.data(), &wait_list, &trip.download);
  copies.flush();
  cl::Event::waitForEvents({trip.kernel, trip.download});
  return trip;
}

// Lends a buffer's contents to the host. Until it is unmapped no kernel may write it, nor read it
// if it is mapped for writing.
inline void with_mapped(const cl::CommandQueue& queue, const cl::Buffer& buffer, cl_map_flags flags,
                        const std::function<void(float*)>& use) {
  const std::size_t bytes = buffer.getInfo<CL_MEM_SIZE>();
  void* contents = queue.enqueueMapBuffer(buffer, CL_TRUE, flags, 0, bytes);
  use(static_cast<float*>(contents));
  queue.enqueueUnmapMemObject(buffer, contents);
}

// Deals the work out to the queues in turn, `chunk` values at a time. Each queue has a job of its
// own and keeps its own order, so no wait list is needed.
inline std::vector<Trip> in_chunks(const std::vector<cl::CommandQueue>& queues,
                                   const std::vector<Job>& jobs, const Floats& in, Floats& out,
                                   std::size_t chunk) {
  std::vector<Trip> trips;
  for (std::size_t first = 0; first < in.size(); first += chunk) {
    const std::size_t turn = trips.size() % queues.size();
    const std::size_t count = std::min(chunk, in.size() - first);
    trips.push_back(round_trip(queues[turn], jobs[turn], &in[first], &out[first], count, CL_FALSE));
  }
  // finish() on each queue would also do, but in rusticl 22.3 it skips what was already flushed.
  for (const Trip& trip : trips)
    trip.download.wait();
  return trips;
}

}  // namespace events
