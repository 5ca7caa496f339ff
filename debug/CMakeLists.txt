pkg_check_modules(DEBUG_NEEDS REQUIRED jansson libzstd)
find_path(CIVETWEB_INCLUDE_DIR civetweb.h REQUIRED)
find_library(CIVETWEB_LIBRARY civetweb REQUIRED)
if(WIN32)
  set(sockets ws2_32)
endif()

wits_library(wits_debug debug ${CMAKE_CURRENT_SOURCE_DIR} wits_cook "The tracer and the live debugger of Wits"
  ${DEBUG_NEEDS_LDFLAGS} ${CIVETWEB_LIBRARY} ${sockets} -pthread ${maths})
target_include_directories(wits_debug PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_include_directories(wits_debug SYSTEM PRIVATE ${CIVETWEB_INCLUDE_DIR} ${DEBUG_NEEDS_INCLUDE_DIRS})
wits_posix(wits_debug PRIVATE)
if(MINGW)
  target_sources(wits_debug PRIVATE ${PROJECT_SOURCE_DIR}/mingw/posix.c)
endif()

# The page is built in.
find_program(ESBUILD esbuild REQUIRED)
set(web ${PROJECT_SOURCE_DIR}/web)
file(GLOB page_sources CONFIGURE_DEPENDS ${web}/src/*)
add_custom_command(OUTPUT web.c BYPRODUCTS page.js DEPENDS ${page_sources} ${web}/embed.cmake VERBATIM
  COMMAND ${ESBUILD} ${web}/src/main.ts --bundle --minify --log-level=error --outfile=page.js
  COMMAND ${CMAKE_COMMAND} -DHEAD=${web}/src/page.html -DSTYLE=${web}/src/page.css -DSCRIPT=page.js -DOUTPUT=web.c
    -P ${web}/embed.cmake)
target_sources(wits_debug PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/web.c)
