# The libraries that games link: static, shared, and with what `cmake --install` puts beside them.
include(GNUInstallDirs)

if(WITS_INSTALL)
  # Builds what is installed, and nothing else.
  add_custom_target(wits_installed)
endif()

# The shared twin of a library is linked from the same objects. One that uses the runtime's private functions gets a
# hidden copy of them, which is harmless because the runtime has no globals.
function(wits_shared_library target name folder base)
  add_library(${target}_shared SHARED $<TARGET_OBJECTS:${target}>)
  add_library(wits::${name}_shared ALIAS ${target}_shared)
  # Every release keeps the ABI, so the soname never changes.
  set_target_properties(${target}_shared PROPERTIES OUTPUT_NAME ${target} EXPORT_NAME ${name}_shared LINKER_LANGUAGE C
    VERSION ${PROJECT_VERSION} SOVERSION 0)
  if(MSVC)
    set_target_properties(${target}_shared PROPERTIES ARCHIVE_OUTPUT_NAME ${target}_shared)
  endif()
  target_include_directories(${target}_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(base)
    set(bases ${base}_shared wits_shared)
    list(REMOVE_DUPLICATES bases)
    target_link_libraries(${target}_shared PUBLIC ${bases} PRIVATE wits)
    set_target_properties(${target}_shared PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
  endif()
  target_link_libraries(${target}_shared PRIVATE ${ARGN})

  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${target})
  if(WIN32)
    string(APPEND exports .def)
    # A file of the runtime that is copied for a private function may define public ones too.
    target_link_options(${target}_shared PRIVATE $<$<BOOL:${MINGW}>:LINKER:--allow-multiple-definition>)
  elseif(APPLE)
    string(APPEND exports .list)
    target_link_options(${target}_shared PRIVATE LINKER:-exported_symbols_list,${exports})
  else()
    string(APPEND exports .map)
    target_link_options(${target}_shared PRIVATE LINKER:--version-script=${exports} LINKER:--no-undefined
      LINKER:-Bsymbolic-functions)
  endif()
  wits_sources(sources ${folder})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.cmake)
  add_custom_command(OUTPUT ${exports} DEPENDS ${sources} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DOUTPUT=${exports} -P ${script})
  target_sources(${target}_shared PRIVATE ${exports})
  set_target_properties(${target}_shared PROPERTIES LINK_DEPENDS ${exports})
endfunction()

function(wits_pkg_config target base description)
  string(REPLACE _ - package ${target})
  if(base)
    string(REPLACE _ - requires "${base} = ${PROJECT_VERSION}")
  endif()
  list(TRANSFORM ARGN PREPEND -l REGEX "^[^-/]")
  list(JOIN ARGN " " private)
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/wits.pc.in ${package}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${package}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Makes `target`, which games know as wits::`name`, from the sources below a folder. `base` is the library of ours that it
# builds on, or "". The other arguments are what else it links. They are names, paths or flags and not targets, so the
# installed package has to find nothing.
function(wits_library target name folder base description)
  wits_sources(sources ${folder})
  add_library(${target} STATIC ${sources})
  add_library(wits::${name} ALIAS ${target})
  wits_target(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # GCC would clear a small struct with `rep stos`, which takes longer to start than most of our functions take to run.
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:MinSizeRel>>:-mstringop-strategy=libcall>)
  endif()
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${folder})
  target_link_libraries(${target} PUBLIC ${base} PRIVATE ${ARGN})
  if(WITS_SHARED)
    wits_shared_library(${target} ${name} ${folder} "${base}" ${ARGN})
    set(shared ${target}_shared)
  endif()
  if(WITS_INSTALL)
    install(TARGETS ${target} ${shared} EXPORT wits INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    add_dependencies(wits_installed ${target} ${shared})
    wits_pkg_config(${target} "${base}" ${description} ${ARGN})
  endif()
endfunction()
