foreach(kind sample random search)
  ref_bot(mushroom-${kind} ${kind}.c strategy.c)
endforeach()
