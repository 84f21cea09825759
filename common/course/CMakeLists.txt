clsandbox_library(course check)
target_link_libraries(course PRIVATE PkgConfig::MD4C)
