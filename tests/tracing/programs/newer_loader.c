// Starts and stops the layer as a loader with version 1.0.1 of cl_loader_layers does, twice over.
// Its word is the layer's file.

#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

static cl_event create_user_event(cl_context context, cl_int* error) {
  (void)context;
  *error = CL_SUCCESS;
  static char events[2];
  static int made;
  return (cl_event)&events[made++];
}

int main(int argc, char** argv) {
  void* layer = dlopen(argv[argc - 1], RTLD_NOW);
  cl_int (*start)(cl_uint, const cl_icd_dispatch*, cl_uint*, const cl_icd_dispatch**,
                  const cl_ulong*) = dlsym(layer, "clInitLayerWithProperties");
  cl_int (*stop)(void) = dlsym(layer, "clDeinitLayer");
  if (start == NULL || stop == NULL)
    return 4;
  const cl_icd_dispatch driver = {.clCreateUserEvent = create_user_event}, *hooks = NULL;
  const cl_ulong unknown[] = {1, 1, 0};
  cl_uint entries = sizeof driver / sizeof(void*);
  printf("%d", start(entries, &driver, &entries, &hooks, unknown));
  for (int round = 0; round < 2; ++round) {
    printf(" %d", start(entries, &driver, &entries, &hooks, NULL));
    hooks->clCreateUserEvent(NULL, NULL);
    printf(" %d", stop());
  }
  fflush(stdout);
  _exit(0);  // So the record can have been ended by clDeinitLayer alone.
}
