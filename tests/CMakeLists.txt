pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
add_subdirectory(fuzz)

# Each test_*.c is one program. What they share is in support/.
wits_sources(support_sources ${CMAKE_CURRENT_SOURCE_DIR}/support)
add_library(wits_test_support STATIC ${support_sources})
wits_target(wits_test_support)
target_include_directories(wits_test_support PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src .)
target_compile_definitions(wits_test_support PUBLIC _XOPEN_SOURCE=700
  WITS_ROOT="${PROJECT_SOURCE_DIR}" WITS_BUILD="${PROJECT_BINARY_DIR}"
  $<$<OR:$<BOOL:${WITS_SANITIZE}>,$<BOOL:${WITS_INSTRUMENT}>>:WITS_SANITIZED>)
target_link_libraries(wits_test_support PUBLIC wits_tools wits_sandbox PkgConfig::CMOCKA)
add_dependencies(wits_test_support wits_program)

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  wits_target(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE wits_test_support)
  if(NOT name STREQUAL test_every_scenario)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 1200)
  endif()
endforeach()

# A cost makes a slow test start early in a fresh checkout too, so that it does not run alone at the end.
set(shards 4)
foreach(shard RANGE 1 ${shards})
  add_test(NAME test_every_scenario_${shard} COMMAND test_every_scenario * ${shard}/${shards}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(test_every_scenario_${shard} PROPERTIES TIMEOUT 1200 COST 10)
endforeach()
set_tests_properties(test_crop test_directors test_mutations test_picture test_warbands PROPERTIES COST 5)

target_sources(test_cook_costs PRIVATE ${PROJECT_SOURCE_DIR}/bench/large_data.c)
target_link_options(test_cook_costs PRIVATE LINKER:--wrap=strcmp,--wrap=malloc,--wrap=calloc,--wrap=realloc)

# What starts threads, for the `threads` preset. Two slow programs run only their tests that do.
set(threaded test_debugger test_multitudes test_recording test_scenario_commands test_sweep test_tools)
set(partly_threaded test_bake test_every_scenario)
add_custom_target(threaded_tests DEPENDS ${threaded} ${partly_threaded})
if(WITS_INSTRUMENT STREQUAL -fsanitize=thread)
  foreach(name ${partly_threaded})
    add_test(NAME ${name}_on_threads COMMAND ${name} *threads WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    list(APPEND threaded ${name}_on_threads)
  endforeach()
  set_tests_properties(${threaded} PROPERTIES LABELS threads TIMEOUT 1200)
endif()

target_include_directories(test_reference PRIVATE ${PROJECT_SOURCE_DIR}/cook)
target_include_directories(test_json_schema PRIVATE ${PROJECT_SOURCE_DIR}/cook)
add_dependencies(test_readme hello wits_program)
add_dependencies(test_builder senses_only)
add_dependencies(test_turns turns)
add_dependencies(test_tilemap tiles)

# The crowd scenarios have 100 seeds each, which sanitizers would take minutes over.
add_test(NAME crowds COMMAND wits_program test tests/crowds $<$<NOT:$<CONFIG:Release>>:--seeds=2>
  COMMAND_EXPAND_LISTS WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(crowds PROPERTIES TIMEOUT 1200 COST 10)

# `./dev test` installs what this needs.
add_test(NAME page COMMAND node --test web/tests/page.test.mjs web/tests/live.test.mjs web/tests/schema.test.mjs
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(page PROPERTIES TIMEOUT 1200 COST 10 ENVIRONMENT WITS=$<TARGET_FILE:wits_program>)
