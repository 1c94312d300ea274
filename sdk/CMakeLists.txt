add_library(kernlight_headers INTERFACE)
kernlight_publish(kernlight_headers headers)
target_compile_features(kernlight_headers INTERFACE cxx_std_17)
target_link_libraries(kernlight_headers INTERFACE ${CMAKE_DL_LIBS})

add_subdirectory(support)
add_subdirectory(core)
add_subdirectory(kit)
