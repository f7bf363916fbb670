# Fills the option table into the man page, in the current folder.
execute_process(COMMAND ${GPUCC} --print-options=man OUTPUT_VARIABLE OPTIONS
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/gpucc.1.in gpucc.1 @ONLY)
execute_process(COMMAND gzip -9nf gpucc.1 COMMAND_ERROR_IS_FATAL ANY)
