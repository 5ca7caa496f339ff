pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(STB IMPORTED_TARGET stb)
find_package(Threads REQUIRED)

# What the program, the tests and the benchmarks share.
wits_sources(tools_sources ${CMAKE_CURRENT_SOURCE_DIR}/tools)
add_library(wits_tools STATIC ${tools_sources})
wits_target(wits_tools)
target_include_directories(wits_tools PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(wits_tools PUBLIC _XOPEN_SOURCE=700 $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
target_link_libraries(wits_tools PUBLIC wits_cook PkgConfig::JANSSON Threads::Threads)
if(STB_FOUND)
  target_link_libraries(wits_tools PUBLIC PkgConfig::STB)
else()
  # Most systems have only stb's headers, which hold its code too.
  find_path(STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)
  file(CONFIGURE OUTPUT stb.c CONTENT "#include <stb_image_write.h>\n#include <stb_truetype.h>\n")
  add_library(wits_stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
  target_compile_definitions(wits_stb PRIVATE STB_IMAGE_WRITE_IMPLEMENTATION STB_TRUETYPE_IMPLEMENTATION)
  target_include_directories(wits_stb SYSTEM PUBLIC ${STB_INCLUDE_DIR})
  target_link_libraries(wits_tools PUBLIC wits_stb)
endif()
if(MINGW)
  target_sources(wits_tools PRIVATE windows/posix.c)
  target_include_directories(wits_tools PUBLIC windows)
  target_compile_options(wits_tools PUBLIC "SHELL:-include cli/windows/posix.h")
endif()

file(GLOB program_sources CONFIGURE_DEPENDS *.c)
add_executable(wits_program ${program_sources})
wits_target(wits_program)
set_target_properties(wits_program PROPERTIES OUTPUT_NAME wits EXPORT_NAME program)
add_executable(wits::program ALIAS wits_program)
target_link_libraries(wits_program PRIVATE wits_tools wits_sandbox)
wits_embed(wits_program cli_starter ${PROJECT_SOURCE_DIR}/samples/starter)

# The debugger's page is built into the program.
find_program(ESBUILD esbuild REQUIRED)
set(web ${PROJECT_SOURCE_DIR}/web)
file(GLOB page_sources CONFIGURE_DEPENDS ${web}/src/*)
add_custom_command(OUTPUT page.c BYPRODUCTS page.js DEPENDS ${page_sources} ${web}/embed.cmake VERBATIM
  COMMAND ${ESBUILD} ${web}/src/main.ts --bundle --minify --log-level=error --outfile=page.js
  COMMAND ${CMAKE_COMMAND} -DHEAD=${web}/src/page.html -DSTYLE=${web}/src/page.css -DSCRIPT=page.js -DOUTPUT=page.c
    -P ${web}/embed.cmake)
target_sources(wits_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page.c)
