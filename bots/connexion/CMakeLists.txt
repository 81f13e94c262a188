foreach(kind sample random search)
  ref_bot(connexion-${kind} ${kind}.c strategy.c)
endforeach()
