# Lists the C and C++ files below a folder.
function(wits_sources result folder)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# The settings that all of our targets share. Contraction is off because a fused multiply-add rounds differently.
function(wits_target target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF CXX_STANDARD 17)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise $<$<BOOL:${WITS_WERROR}>:/WX>)
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno -fno-strict-aliasing
    -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>
    $<$<BOOL:${WITS_WERROR}>:-Werror>)
  if(MINGW)
    # Its isfinite and signbit expand to a call for every type of float.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
  if(WITS_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitizers} -fno-omit-frame-pointer)
    target_link_options(${target} PRIVATE ${sanitizers})
  endif()
  target_compile_options(${target} PRIVATE ${WITS_INSTRUMENT})
  target_link_options(${target} PRIVATE ${WITS_INSTRUMENT})
endfunction()

# Builds the files of a folder into a target; cmake/embed.cmake says how.
function(wits_embed target symbol folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  add_custom_command(OUTPUT ${symbol}.c DEPENDS ${files} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DSYMBOL=${symbol} -DOUTPUT=${symbol}.c -P ${script})
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
endfunction()

# Lets a target use POSIX. With MinGW it must link the debug library, which holds the calls that are missing there.
function(wits_posix target scope)
  target_compile_definitions(${target} ${scope} _XOPEN_SOURCE=700 $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
  if(MINGW)
    target_include_directories(${target} ${scope} ${PROJECT_SOURCE_DIR}/mingw)
    target_compile_options(${target} ${scope} "SHELL:-include posix.h")
  endif()
endfunction()
