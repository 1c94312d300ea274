# Whatever opens a camera at run time depends on this. Aravis's plug-in is left out, since no test may load it.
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

set(names simulated)
kernlight_add_camera(simulated ${KERNLIGHT_PLUG_IN_FOLDER} simulated/encoding.cpp simulated/scene.cpp simulated/simulated.cpp)

if(KERNLIGHT_FILES)
    list(APPEND names replay folder)
    kernlight_add_camera(replay ${KERNLIGHT_PLUG_IN_FOLDER} replay/replay.cpp replay/timestamps.cpp)
    kernlight_add_camera(folder ${KERNLIGHT_PLUG_IN_FOLDER} folder/folder.cpp folder/watched_files.cpp)
    if(WIN32)
        target_sources(kernlight_camera_folder PRIVATE folder/writer_windows.cpp)
        set_source_files_properties(folder/writer_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    else()
        target_sources(kernlight_camera_folder PRIVATE folder/writer_posix.cpp)
    endif()
    target_link_libraries(kernlight_camera_replay PRIVATE kernlight_recording kernlight_stacks kernlight_support)
    target_link_libraries(kernlight_camera_folder PRIVATE kernlight_stacks kernlight_support)
endif()

foreach(name IN LISTS names)
    install(TARGETS kernlight_camera_${name} DESTINATION ${KERNLIGHT_PLUG_IN_FOLDER})
    add_dependencies(kernlight_cameras kernlight_camera_${name})
endforeach()

if(KERNLIGHT_ARAVIS AND NOT CMAKE_CROSSCOMPILING AND NOT KERNLIGHT_32)
    add_subdirectory(aravis)
endif()
