add_library(kernlight_c SHARED
    call.cpp cameras.cpp commands.cpp devices.cpp files.cpp handles.cpp image_state.cpp images.cpp interop.cpp
    kernels.cpp labview.cpp loan.cpp oxy_deoxy.cpp programs.cpp stacks.cpp
    queues.cpp recorders.cpp sequences.cpp status.cpp system_text.cpp transfers.cpp values.cpp views.cpp)
kernlight_publish(kernlight_c c)
target_link_libraries(kernlight_c PRIVATE kernlight_imaging kernlight_recording kernlight_run kernlight_stream
    kernlight_support kernlight_view)
add_dependencies(kernlight_c kernlight_cameras)
if(KERNLIGHT_FILES)
    add_dependencies(kernlight_c kernlight_files_module)
endif()

set(header ${CMAKE_CURRENT_SOURCE_DIR}/include/kernlight/kernlight_c.h)
configure_file(${header} ${PROJECT_BINARY_DIR}/include/kernlight/kernlight_c.h COPYONLY)
file(READ ${header} text)
string(REGEX MATCHALL "KNL_CALL knl_[a-z0-9_]+" functions "${text}")
list(TRANSFORM functions REPLACE "KNL_CALL " "")
kernlight_export(kernlight_c ${functions})
kernlight_needs_beside(kernlight_c kernlight kernlight_imaging)
if(WIN32)
    add_subdirectory(forwarder)
endif()

install(DIRECTORY labview pascal DESTINATION share/kernlight)
