add_subdirectory(execution)
add_subdirectory(driver)
add_subdirectory(ptx)
add_subdirectory(benchmarks)
