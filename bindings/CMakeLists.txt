# The native side of the bindings: the runtime and cook, with libyaml and Recast built in. scripts/bindings runs this.
cmake_minimum_required(VERSION 3.21)
project(wits_bindings LANGUAGES C CXX)

set(YAML_SOURCE "" CACHE PATH "libyaml's source")
set(GODOT_SOURCE "" CACHE PATH "Godot 3's source, for GDNative's headers and its copy of Recast")
set(GENERATED "" CACHE PATH "What scripts/bindings has generated")

get_filename_component(root .. ABSOLUTE)
set(recast ${GODOT_SOURCE}/thirdparty/recastnavigation/Recast)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-O2 -DNDEBUG -ffp-contract=off -fno-math-errno -fno-strict-aliasing -ffunction-sections
  $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions> $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
set(warnings -Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/*.c ${root}/cook/*.c ${root}/cook/*.cpp)
list(FILTER sources EXCLUDE REGEX "/cook/(hddl/.*|import/assimp\\.cpp|import/(gltf_check|scene|tiled.*)\\.c|(import|compile)/markers\\.c)$")
if(EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  list(REMOVE_ITEM sources ${root}/cook/files.c)
  list(APPEND sources native/page_files.c)
else()
  add_compile_options(-fno-semantic-interposition)
endif()
foreach(name api parser reader scanner)
  list(APPEND sources ${YAML_SOURCE}/src/${name}.c)
endforeach()
foreach(name Recast RecastAlloc RecastContour RecastMesh)
  list(APPEND sources ${recast}/Source/${name}.cpp)
endforeach()

include(${root}/cmake/targets.cmake)
add_library(core OBJECT ${sources} native/refusals.c)
wits_embed(core wt_cast_library ${root}/scenarios/casts)
set_source_files_properties(native/refusals.c native/page_files.c PROPERTIES COMPILE_OPTIONS "${warnings}")
target_include_directories(core PUBLIC ${root}/include PRIVATE native ${root}/src ${root}/cook)
target_include_directories(core SYSTEM PRIVATE ${YAML_SOURCE}/include ${recast}/Include)
target_compile_definitions(core PRIVATE _DEFAULT_SOURCE
  YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")

if(EMSCRIPTEN)
  add_executable(wits $<TARGET_OBJECTS:core>)
  set_target_properties(wits PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS ${GENERATED}/exports.json)
  target_link_options(wits PRIVATE -O2 --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
    -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sTOTAL_STACK=5MB
    -sEXPORTED_FUNCTIONS=@${GENERATED}/exports.json -sEXPORTED_RUNTIME_METHODS=addFunction,removeFunction,HEAPU8)
  return()
endif()

add_link_options(-s -static-libstdc++ -static-libgcc
  LINKER:--gc-sections,--no-undefined,-Bsymbolic,--version-script=${PROJECT_SOURCE_DIR}/native/exports.map)
add_library(wits SHARED)
target_link_libraries(wits PRIVATE core m)

file(GLOB godot_sources CONFIGURE_DEPENDS godot/src/*.c)
add_library(wits_godot MODULE EXCLUDE_FROM_ALL ${godot_sources} ${GENERATED}/godot_tables.c)
target_compile_options(wits_godot PRIVATE ${warnings})
target_include_directories(wits_godot PRIVATE godot/src)
target_include_directories(wits_godot SYSTEM PRIVATE ${GENERATED} ${GODOT_SOURCE}/modules/gdnative/include)
target_link_libraries(wits_godot PRIVATE core m)
