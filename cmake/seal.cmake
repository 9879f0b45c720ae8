# Writes OUTPUT, one object with all of ARCHIVE, in which only the names in the file NAMES are global.
# With RUNTIME, an archive whose public names are in RUNTIME_NAMES, it also takes the internals that
# it needs from there.

function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "${ARGV0} failed: ${failure}")
  endif()
endfunction()

set(internals "")
if(RUNTIME)
  # With its public names changed, the copy cannot answer a call that is meant for the runtime.
  set(internals ${OUTPUT}.runtime.a)
  file(READ ${RUNTIME_NAMES} names)
  string(REGEX REPLACE "[^\n]+" "\\0 \\0.copy" renamings "${names}")
  file(WRITE ${OUTPUT}.renamings "${renamings}")
  run(${OBJCOPY} --redefine-syms=${OUTPUT}.renamings ${RUNTIME} ${internals})
endif()

# --unique keeps apart the sections of static functions that share a name. Groups are dissolved, or
# a program with the same C++ template would make the linker discard code that is now private.
run(${LINKER} -r --unique --force-group-allocation -o ${OUTPUT}.open
    --whole-archive ${ARCHIVE} --no-whole-archive ${internals})
run(${OBJCOPY} --keep-global-symbols=${NAMES} ${OUTPUT}.open ${OUTPUT})
file(REMOVE ${OUTPUT}.open ${OUTPUT}.renamings ${internals})
