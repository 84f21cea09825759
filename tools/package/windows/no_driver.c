// OpenCL.dll comes with a driver, so a machine may have none. The programs load it at their first
// OpenCL call. Where that fails, this answers as a loader does that has found no driver.

#include <windows.h>

#include <delayimp.h>

enum { platform_not_found = -1001 };

static INT_PTR WINAPI no_platform(void) {
  return platform_not_found;
}

static FARPROC WINAPI stand_in(unsigned failure, PDelayLoadInfo call) {
  // Any module will do that lacks the function, which is the second failure.
  if (failure == dliFailLoadLib)
    return (FARPROC)(void*)LoadLibraryA("kernel32.dll");
  return lstrcmpA(call->dlp.szProcName, "clGetPlatformIDs") == 0 ? no_platform : NULL;
}

PfnDliHook __pfnDliFailureHook2 = stand_in;
