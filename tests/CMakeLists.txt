pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Each test_*.c is one program. What they share is in support/.
wits_sources(support_sources ${CMAKE_CURRENT_SOURCE_DIR}/support)
add_library(wits_test_support STATIC ${support_sources})
wits_target(wits_test_support)
target_include_directories(wits_test_support PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src .)
target_compile_definitions(wits_test_support PUBLIC _XOPEN_SOURCE=700
  WITS_ROOT="${PROJECT_SOURCE_DIR}" WITS_BUILD="${PROJECT_BINARY_DIR}")
target_link_libraries(wits_test_support PUBLIC wits_tools wits_sandbox PkgConfig::CMOCKA)
add_dependencies(wits_test_support wits_program)

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  wits_target(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE wits_test_support)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endforeach()

target_include_directories(test_reference PRIVATE ${PROJECT_SOURCE_DIR}/cook)
add_dependencies(test_readme hello wits_program)
add_dependencies(test_builder senses_only)
add_dependencies(test_turns turns)

# The crowd scenarios have 100 seeds each, which sanitizers would take minutes over.
add_test(NAME crowds COMMAND wits_program test tests/crowds $<$<NOT:$<CONFIG:Release>>:--seeds=2>
  COMMAND_EXPAND_LISTS WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(crowds PROPERTIES TIMEOUT 300)
