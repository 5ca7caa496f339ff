# This builds as a part of Wits, or alone against an installed one.
cmake_minimum_required(VERSION 3.21)
project(arena C)

if(PROJECT_IS_TOP_LEVEL)
  find_package(wits 0.1 REQUIRED)
endif()
find_package(SDL2 2.0.18 REQUIRED)

add_executable(arena main.c game.c physics.c render.c workers.c)
target_link_libraries(arena PRIVATE wits::wits $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
add_custom_target(arena_pack VERBATIM
  COMMAND wits::program cook ${PROJECT_SOURCE_DIR}/arena.yaml -o $<TARGET_FILE_DIR:arena>/arena.pack)
add_dependencies(arena arena_pack)
