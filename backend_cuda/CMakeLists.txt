# Apart from the plug-in, because it needs no GPU: the tests compile every shipped kernel with it.
add_library(kernlight_cuda_compiler STATIC compiler.cpp)
target_include_directories(kernlight_cuda_compiler PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(kernlight_cuda_compiler PRIVATE KERNLIGHT_CUDA_ROOT="${KERNLIGHT_CUDA_ROOT}")
target_link_libraries(kernlight_cuda_compiler PUBLIC kernlight_kit kernlight_cuda_headers)
kernlight_embed(kernlight_cuda_compiler dialect.cu)
add_subdirectory(native)

kernlight_add_backend(cuda api.cpp context.cpp driver.cpp exported_memory.cpp gl_memory.cpp graph.cpp memory.cpp
    module.cpp program.cpp stream.cpp vendor.cpp)
target_link_libraries(kernlight_backend_cuda PRIVATE kernlight_cuda_compiler)
