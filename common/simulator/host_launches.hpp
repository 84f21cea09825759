#pragma once

// How the checker and the simulator's plugin, inside a learner's program, talk to each other.
//
// The plugin makes a folder. Launch N, counted from 0, starts as an empty file named N, which goes
// if the launch is clean. If it has faults, the file gets an encoded Ran, and N.cl the kernel's
// source. So a file that stays empty is a launch that the simulator could not follow.

namespace clsandbox {

inline constexpr const char* launches_variable = "CLSANDBOX_LAUNCHES";  ///< That folder.
inline constexpr const char* fill_variable = "CLSANDBOX_FILL";  ///< The byte in unwritten memory.

/// The texts of a FaultType::other whose access goes against the flags of its `array`.
inline constexpr const char* read_of_write_only = "CL_MEM_WRITE_ONLY";
inline constexpr const char* write_to_read_only = "CL_MEM_READ_ONLY";

}  // namespace clsandbox
