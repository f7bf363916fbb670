add_subdirectory(execution)
add_subdirectory(driver)
