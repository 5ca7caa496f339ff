# It needs only a C compiler, so it builds wherever the runtime does. scripts/platforms runs it.
add_executable(wits_player player.c)
wits_target(wits_player)
target_link_libraries(wits_player PRIVATE wits_sandbox)
if(EMSCRIPTEN)
  target_link_options(wits_player PRIVATE -sNODERAWFS -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sSINGLE_FILE)
endif()
