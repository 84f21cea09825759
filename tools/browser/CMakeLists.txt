# --browser is glue between other programs, and needs no compiler.
if(NOT WIN32)
  set(script ${PROJECT_BINARY_DIR}/bin/clsandbox-browser)
  set(page ${PROJECT_BINARY_DIR}/bin/clsandbox-browser.html)
  configure_file(browser.sh ${script} COPYONLY)
  configure_file(page.html ${page} COPYONLY)
  install(PROGRAMS ${script} DESTINATION lib/clsandbox)
  install(FILES ${page} DESTINATION lib/clsandbox)
endif()
