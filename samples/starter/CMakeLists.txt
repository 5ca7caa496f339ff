cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(wits 0.1 REQUIRED)

# The data is cooked into a pack when the game is built, so the game needs only the runtime.
file(GLOB data CONFIGURE_DEPENDS *.yaml)
add_custom_command(OUTPUT game.pack DEPENDS ${data} VERBATIM
  COMMAND wits::program cook ${PROJECT_SOURCE_DIR}/game.yaml -o game.pack)

add_executable(game game.c ${PROJECT_BINARY_DIR}/game.pack)
target_link_libraries(game PRIVATE wits::wits)

enable_testing()
add_test(NAME scenarios COMMAND wits::program test ${PROJECT_SOURCE_DIR})
