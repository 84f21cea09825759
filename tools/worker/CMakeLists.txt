clsandbox_program(clsandbox-worker simulator)
if(TARGET clsandbox-oclgrind)
  add_dependencies(clsandbox-worker clsandbox-oclgrind)
endif()
