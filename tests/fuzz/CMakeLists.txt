# Only scripts/fuzz builds this, with clang and its coverage in the flags. Other builds know of it so that it is linted.
file(GLOB fuzz_sources CONFIGURE_DEPENDS *.c)
file(GLOB program_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cli/*.c)
list(FILTER program_sources INCLUDE REGEX "/(folders|grid_map|live|options|print|trace)\\.c$")
add_executable(wits_fuzz EXCLUDE_FROM_ALL ${fuzz_sources} ${program_sources} ../support/monkey.c)
wits_target(wits_fuzz)
target_include_directories(wits_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(wits_fuzz PRIVATE WITS_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(wits_fuzz PRIVATE wits_tools wits_sandbox)
target_link_options(wits_fuzz PRIVATE -fsanitize=fuzzer
  LINKER:--wrap=wits_read_file,--wrap=wd_server_create,--wrap=wd_server_serve,--wrap=wd_server_destroy)
