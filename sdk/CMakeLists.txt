add_library(kernlight_headers INTERFACE)
add_library(Kernlight::headers ALIAS kernlight_headers)
target_include_directories(kernlight_headers INTERFACE include)
target_link_libraries(kernlight_headers INTERFACE ${CMAKE_DL_LIBS})
install(DIRECTORY include/ DESTINATION include)

add_subdirectory(support)
add_subdirectory(core)
add_subdirectory(kit)
