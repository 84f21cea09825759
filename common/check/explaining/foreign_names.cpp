#include "check/explaining/foreign_names.hpp"

#include <fmt/core.h>

#include <cctype>
#include <span>

#include "clsandbox/text.hpp"
#include "source/type_names.hpp"

namespace clsandbox {
namespace {

/// Names with blanks between them, and what goes with any of them.
using NamesRow = std::pair<std::string_view, std::string_view>;

constexpr NamesRow cuda_ids[] = {{"threadIdx", "get_local_id"},
                                 {"blockIdx", "get_group_id"},
                                 {"blockDim", "get_local_size"},
                                 {"gridDim", "get_num_groups"}};

constexpr NamesRow cuda_spellings[] = {
    {"__syncthreads",
     "write barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE). CUDA's orders both kinds of "
     "memory; the first flag is enough where a group shares only local memory"},
    {"__global__", "write kernel"},
    {"__shared__", "write local"},
    {"__constant__", "write constant"},
    {"__device__ __host__ __forceinline__", "leave it out: a kernel may call any function"},
    {"atomicAdd", "write atomic_add, which takes an int or a uint, but no float"},
    {"atomicSub", "write atomic_sub"},
    {"atomicInc",
     "write atomic_inc(p). It takes no limit, while CUDA's wraps to 0 after its second argument"},
    {"atomicDec",
     "write atomic_dec(p). It takes no limit, while CUDA's wraps from 0 to its second argument"},
    {"atomicMin", "write atomic_min"},
    {"atomicMax", "write atomic_max"},
    {"atomicAnd", "write atomic_and"},
    {"atomicOr", "write atomic_or"},
    {"atomicXor", "write atomic_xor"},
    {"atomicCAS", "write atomic_cmpxchg"},
    {"atomicExch", "write atomic_xchg"},
    {"__popc __popcll", "write popcount"},
    {"__clz", "write clz"},
    {"__float_as_int", "write as_int"},
    {"__int_as_float", "write as_float"},
    {"tex2D", "write read_imagef(image, sampler, (float2)(x, y))"},
    {"warpSize __syncwarp __shfl_sync __shfl_down_sync __shfl_up_sync __shfl_xor_sync "
     "__ballot_sync",
     "version 1.2 has nothing like a warp: pass values through local memory and a barrier"},
};

constexpr NamesRow other_spellings[] = {
    {"lerp", "mix"},
    {"vec2", "float2"},
    {"vec3", "float3"},
    {"vec4", "float4"},
    {"ivec2", "int2"},
    {"ivec3", "int3"},
    {"ivec4", "int4"},
    {"uint8_t", "uchar"},
    {"uint16_t", "ushort"},
    {"uint32_t", "uint"},
    {"uint64_t", "ulong"},
    {"int8_t", "char"},
    {"int16_t", "short"},
    {"int32_t", "int"},
    {"int64_t", "long"},
    {"nullptr", "0"},
    {"UINT32_MAX", "UINT_MAX"},
    {"INT32_MAX", "INT_MAX"},
    {"work_group_barrier", "barrier"},
};

/// C names the float version of each with a final f.
constexpr std::string_view maths_functions =
    "sqrt rsqrt cbrt fabs pow exp exp2 log log2 log10 sin cos tan asin acos atan atan2 sinh cosh "
    "tanh floor ceil round rint trunc fmin fmax fmod fma hypot copysign ldexp";

constexpr NamesRow library_functions[] = {
    {"memset bzero",
     "Store the value in a loop. For a local array, let each work-item clear its share, from "
     "get_local_id(0) in steps of get_local_size(0), and then call barrier."},
    {"memcpy memmove", "Copy the elements in a loop, or let each work-item copy its own."},
    {"malloc calloc realloc alloca free",
     "A kernel cannot allocate: use an array of fixed size, or a buffer that the host creates."},
    {"rand srand random drand48", "Work out a random number from a hash of the work-item's id."},
    {"puts putchar fprintf", "Only printf is there."},
    {"assert exit abort", "To end a work-item early, use return."},
    {"memcmp strlen strcmp strcpy qsort sprintf snprintf scanf fopen time clock",
     "Write it yourself, or leave that work to the host."},
};

bool is_among(std::string_view names, std::string_view name) {
  return !name.empty() && name.find(' ') == std::string_view::npos &&
         fmt::format(" {} ", names).find(fmt::format(" {} ", name)) != std::string::npos;
}

std::string_view row_for(std::span<const NamesRow> rows, std::string_view name) {
  for (const auto& [names, words] : rows)
    if (is_among(names, name))
      return words;
  return {};
}

std::string cuda_id_advice(std::string_view name, std::string_view code) {
  const std::size_t at = code.find(fmt::format("{}.", name));
  const std::string_view member =
      at == std::string_view::npos ? "" : code.substr(at + name.size() + 1, 1);
  const int dimension = member == "y" ? 1 : member == "z" ? 2 : 0;
  std::string advice = fmt::format("write {}({}).", row_for(cuda_ids, name), dimension);
  if (code.find("blockIdx") != code.npos && code.find("threadIdx") != code.npos)
    advice += fmt::format(
        " The whole index, blockIdx.{0} * blockDim.{0} + threadIdx.{0}, is get_global_id({1}).",
        "xyz"[dimension], dimension);
  return advice;
}

std::string cuda_advice(std::string_view name, std::string_view code) {
  if (!row_for(cuda_ids, name).empty())
    return cuda_id_advice(name, code);
  if (name.starts_with("make_") && number_type(name.substr(5)))
    return fmt::format("write ({})(...).", name.substr(5));
  const std::string_view advice = row_for(cuda_spellings, name);
  return advice.empty() ? "" : fmt::format("{}.", advice);
}

std::string_view spelling_here(std::string_view name) {
  if (name.ends_with('f') && is_among(maths_functions, name.substr(0, name.size() - 1)))
    return name.substr(0, name.size() - 1);
  if (name.starts_with("cl_") && number_type(name.substr(3)))
    return name.substr(3);
  return row_for(other_spellings, name);
}

bool came_with_version_2(std::string_view name) {
  for (const std::string_view start :
       {"work_group_reduce_", "work_group_scan_", "atomic_fetch_", "atomic_load", "atomic_store",
        "atomic_exchange", "atomic_compare_exchange_", "memory_order_", "memory_scope_"})
    if (name.starts_with(start))
      return true;
  return is_among(
      "work_group_all work_group_any work_group_broadcast get_global_linear_id get_local_linear_id "
      "get_enqueued_local_size atomic_int atomic_uint atomic_float enqueue_kernel ctz",
      name);
}

}  // namespace

bool calls(std::string_view code, std::string_view name) {
  for (std::size_t at = 0; (at = code.find(name, at)) != std::string_view::npos; ++at)
    if ((at == 0 || (std::isalnum(code[at - 1] & 0xFF) == 0 && code[at - 1] != '_')) &&
        trimmed(code.substr(at + name.size())).starts_with('('))
      return true;
  return false;
}

bool is_cuda_name(std::string_view name) {
  return !cuda_advice(name, "").empty();
}

std::string advice_on_foreign_name(std::string_view name, std::string_view code) {
  if (const std::string advice = cuda_advice(name, code); !advice.empty())
    return fmt::format("`{}` is CUDA's spelling. In OpenCL C, {}", name, advice);
  if (const std::string_view spelling = spelling_here(name); !spelling.empty())
    return fmt::format("OpenCL C{} has no {}. Write {}.", spelling == "barrier" ? " 1.2" : "", name,
                       spelling);
  if (came_with_version_2(name))
    return fmt::format(
        "`{}` came with OpenCL C 2.0, which many devices lack. This course keeps to 1.2.", name);
  if (is_among("std auto template class namespace using new", name))
    return fmt::format("`{}` is C++, but OpenCL C is a dialect of C99.", name);
  if (name == "cl_mem")
    return "`cl_mem` is the host's handle. A kernel takes a buffer as a pointer, such as "
           "`global float *`.";
  // As variables, the rest are the learner's own.
  if (!calls(code, name))
    return {};
  if (const std::string_view advice = row_for(library_functions, name); !advice.empty())
    return fmt::format("`{}` belongs to the C library, which a kernel does not have. {}", name,
                       advice);
  if (name.size() > 2 && name.starts_with("cl") && std::isupper(name[2] & 0xFF) != 0)
    return fmt::format("`{}` is a call of the host. A kernel cannot make it.", name);
  return {};
}

}  // namespace clsandbox
