add_subdirectory(execution)
