pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)
# Linked by name, since a path would clash with the copy that comes with the benchmarks' Embree.
pkg_check_modules(ZLIB REQUIRED zlib)
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

wits_sources(cook_sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(wits_cook ${cook_sources})
add_library(wits::cook ALIAS wits_cook)
wits_target(wits_cook)
target_include_directories(wits_cook PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(wits_cook SYSTEM PRIVATE ${RECAST_INCLUDE_DIR} ${ZLIB_INCLUDE_DIRS})
target_link_libraries(wits_cook PUBLIC wits PRIVATE PkgConfig::YAML PkgConfig::ASSIMP PkgConfig::JANSSON
  PkgConfig::EXPAT ${ZLIB_LDFLAGS} ${RECAST_LIBRARY})
