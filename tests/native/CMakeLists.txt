add_library(kernlight_native_suite STATIC suite.cpp ../conformance/pixels.cpp)
target_link_libraries(kernlight_native_suite PUBLIC kernlight_test_support)
kernlight_embed(kernlight_native_suite kernels/common.cl kernels/common.cu)

set(topics arguments.cpp default_grids.cpp guards.cpp image_objects.cpp launches.cpp
    programs.cpp references.cpp several_devices.cpp textures.cpp)
set(libraries kernlight_native_suite kernlight_headless_gl kernlight_support)
if(TARGET kernlight_cuda_compiler)
    list(APPEND topics compiled_code.cpp vendor_interface.cpp)
    list(APPEND libraries kernlight_cuda_compiler kernlight_driver_calls)
endif()
kernlight_add_test(native ON_EACH_BACKEND SOURCES ${topics} LIBRARIES ${libraries})
kernlight_embed(test_native
    kernels/application.cu kernels/common.cl kernels/common.cu kernels/first_programs.cu kernels/references.cu
    kernels/images.cl kernels/scale.ptx kernels/spaces.cl kernels/textures.cu)

# A program of its own, because it replaces operator new.
kernlight_add_test(steady_loop ON_EACH_BACKEND SOURCES counted_new.cpp steady_loop.cpp LIBRARIES kernlight_native_suite)
string(REPLACE "," "+" sanitizers "${KERNLIGHT_SANITIZE}")
target_compile_definitions(test_steady_loop PRIVATE KERNLIGHT_SANITIZED=$<BOOL:${sanitizers}>)
kernlight_embed(test_steady_loop kernels/offset.knl)

# A program of its own, because CUDA does not come back.
kernlight_add_test(lost_device ON_EACH_BACKEND SOURCES lost_device.cpp LIBRARIES kernlight_native_suite)
