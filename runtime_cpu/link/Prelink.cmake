# Joins the runtime's objects into one, which makes users' links quick, and
# prepares it for EntryPoints.cpp: lists its C functions and renames them.
# Takes LINKER, NM, OBJCOPY, INPUTS and the folder OUTPUT.

execute_process(COMMAND ${LINKER} -r -o ${OUTPUT}/joined.o ${INPUTS}
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${NM} --defined-only --extern-only ${OUTPUT}/joined.o
                OUTPUT_VARIABLE names COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " T (cuda|cu[A-Z]|__cuda|__gpucc_)[A-Za-z0-9_]*" names "${names}")
list(TRANSFORM names REPLACE " T " "")
list(SORT names)

foreach(name IN LISTS names)
  string(APPEND table "GPUCC_ENTRY_POINT(${name})\n")
  string(APPEND renames "${name} ${name}.local\n")
endforeach()
file(CONFIGURE OUTPUT ${OUTPUT}/EntryPoints.def CONTENT "${table}")
file(WRITE ${OUTPUT}/renames.txt "${renames}")
execute_process(COMMAND ${OBJCOPY} --redefine-syms=${OUTPUT}/renames.txt
                        ${OUTPUT}/joined.o ${OUTPUT}/runtime.o
                COMMAND_ERROR_IS_FATAL ANY)
