pkg_check_modules(COOK_NEEDS REQUIRED yaml-0.1 assimp jansson expat zlib)
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

# Naming the C++ library lets a game that is all C link this one.
set(cxx_library ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_library INCLUDE REGEX "c\\+\\+$")

wits_library(wits_cook cook ${CMAKE_CURRENT_SOURCE_DIR} wits "Turns YAML and level files into packs for Wits"
  ${COOK_NEEDS_LDFLAGS} ${RECAST_LIBRARY} ${cxx_library} ${maths})
target_include_directories(wits_cook PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(wits_cook SYSTEM PRIVATE ${RECAST_INCLUDE_DIR} ${COOK_NEEDS_INCLUDE_DIRS})
wits_embed(wits_cook wt_cast_library ${PROJECT_SOURCE_DIR}/scenarios/casts)
