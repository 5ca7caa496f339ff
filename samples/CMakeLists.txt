add_executable(hello hello.c)
wits_target(hello)
target_link_libraries(hello PRIVATE wits::cook)

add_executable(senses_only senses_only.c)
wits_target(senses_only)
target_link_libraries(senses_only PRIVATE wits::wits)

add_executable(turns turns.c)
wits_target(turns)
target_link_libraries(turns PRIVATE wits::cook)
