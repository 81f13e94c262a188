add_library(nation_player STATIC player.c)
target_link_libraries(nation_player PUBLIC bot_kit)

foreach(kind sample random search)
  ref_bot(next-nation-${kind} ${kind}.c)
  target_link_libraries(next-nation-${kind} PRIVATE nation_player)
endforeach()
