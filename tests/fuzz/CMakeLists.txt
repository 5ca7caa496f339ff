# Only scripts/fuzz builds this, with clang and its coverage in the flags. Other builds know of it so that it is linted.
file(GLOB fuzz_sources CONFIGURE_DEPENDS *.c)
file(GLOB program_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cli/*.c)
list(FILTER program_sources INCLUDE REGEX "/(folders|grid_map|live|options|print|trace)\\.c$")
add_executable(wits_fuzz EXCLUDE_FROM_ALL ${fuzz_sources})
# clang-tidy reports false faults in a file that has two compile commands.
add_library(wits_fuzz_borrowed OBJECT EXCLUDE_FROM_ALL ${program_sources} ../support/monkey.c ../support/trials.c)
set_target_properties(wits_fuzz_borrowed PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
foreach(target wits_fuzz wits_fuzz_borrowed)
  wits_target(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${target} PRIVATE WITS_ROOT="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE wits_tools wits_sandbox)
endforeach()
target_link_libraries(wits_fuzz PRIVATE wits_fuzz_borrowed)
target_link_options(wits_fuzz PRIVATE -fsanitize=fuzzer
  LINKER:--wrap=wits_read_file,--wrap=wd_server_create,--wrap=wd_server_serve,--wrap=wd_server_destroy)
