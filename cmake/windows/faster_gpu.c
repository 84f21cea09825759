// On a laptop with two GPUs, the drivers look for these in the executable. OpenGL then draws on the
// faster one, which OpenCL uses too, so that the two can share a texture.
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
