add_executable(hello hello.c)
wits_target(hello)
target_link_libraries(hello PRIVATE wits::cook)
