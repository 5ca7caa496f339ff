add_executable(hello hello.c)
wits_target(hello)
target_link_libraries(hello PRIVATE wits::cook)

add_executable(senses_only senses_only.c)
wits_target(senses_only)
target_link_libraries(senses_only PRIVATE wits::wits)

add_executable(turns turns.c)
wits_target(turns)
target_link_libraries(turns PRIVATE wits::cook)

add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/tiles.pack
  COMMAND wits_program cook ${CMAKE_CURRENT_SOURCE_DIR}/tiles.yaml -o ${PROJECT_BINARY_DIR}/tiles.pack
  DEPENDS wits_program tiles.yaml)
add_executable(tiles tiles.c ${PROJECT_BINARY_DIR}/tiles.pack)
wits_target(tiles)
target_link_libraries(tiles PRIVATE wits::wits)

# What `wits new` writes. It is built here so that the compiler's warnings and the linter see it.
add_library(starter OBJECT starter/game.c)
wits_target(starter)
target_link_libraries(starter PRIVATE wits::wits)

find_package(SDL2 2.0.18 QUIET)
if(SDL2_FOUND)
  add_subdirectory(arena)
  wits_target(arena)
endif()
