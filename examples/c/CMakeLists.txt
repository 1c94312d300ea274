# The programs kernlight-example-c-NAME: C89 but for vtables, and only live_loop is linked to Kernlight.
# Build the folder above.
set(CMAKE_C_STANDARD 90)
set(CMAKE_C_EXTENSIONS OFF)
add_custom_target(kernlight_c_examples)

add_library(example_c_load STATIC load.c)
target_include_directories(example_c_load PUBLIC $<TARGET_PROPERTY:Kernlight::c,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(example_c_load PUBLIC ${CMAKE_DL_LIBS} $<$<PLATFORM_ID:Linux>:m>)

foreach(name copy_texture device_info oxy_deoxy process_file vtables)
    set(target example_c_${name})
    add_executable(${target} ${name}.c)
    target_link_libraries(${target} PRIVATE example_c_load)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME kernlight-example-c-${name})
    kernlight_load_at_run_time(${target} Kernlight::c)
    kernlight_check_example(${target} kernlight_c_examples)
endforeach()

add_executable(example_c_live_loop live_loop.c)
target_link_libraries(example_c_live_loop PRIVATE Kernlight::c)
set_target_properties(example_c_live_loop PROPERTIES OUTPUT_NAME kernlight-example-c-live_loop)
kernlight_check_example(example_c_live_loop kernlight_c_examples)

set_target_properties(example_c_vtables PROPERTIES C_STANDARD 99)
target_link_libraries(example_c_vtables PRIVATE Kernlight::headers)

target_sources(example_c_copy_texture PRIVATE bitmap.c gl_context.c)
if(WIN32)
    target_link_libraries(example_c_copy_texture PRIVATE opengl32)
else()
    find_package(OpenGL COMPONENTS OpenGL GLX)
    if(OpenGL_GLX_FOUND)
        target_link_libraries(example_c_copy_texture PRIVATE OpenGL::OpenGL OpenGL::GLX X11)
    else()
        set_target_properties(example_c_copy_texture PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endif()
