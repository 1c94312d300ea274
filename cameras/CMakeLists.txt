# Whatever opens a camera at run time depends on this.
add_custom_target(kernlight_cameras)

# kernlight_add_camera(NAME FOLDER SOURCE...): the plug-in kernlight_camera_NAME, in that folder of the build tree.
function(kernlight_add_camera name folder)
    set(target kernlight_camera_${name})
    add_library(${target} MODULE ${ARGN})
    target_link_libraries(${target} PRIVATE kernlight_headers Threads::Threads)
    set_target_properties(${target} PROPERTIES PREFIX "" UNITY_BUILD ${KERNLIGHT_UNITY}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    kernlight_export(${target} kernlight_camera_v1)
endfunction()

function(kernlight_ship_camera name)
    kernlight_add_camera(${name} ${KERNLIGHT_PLUG_IN_FOLDER} ${ARGN})
    install(TARGETS kernlight_camera_${name} DESTINATION ${KERNLIGHT_PLUG_IN_FOLDER})
    add_dependencies(kernlight_cameras kernlight_camera_${name})
endfunction()

kernlight_ship_camera(simulated simulated/encoding.cpp simulated/scene.cpp simulated/simulated.cpp)
