# These three need no image library, so the C API has them in every build.
add_subdirectory(arguments)
add_subdirectory(camera)
add_subdirectory(run)
if(NOT KERNLIGHT_FILES)
    return()
endif()

add_library(kernlight_stacks STATIC
    inputs/chosen_stack.cpp inputs/file_lists.cpp inputs/input_set.cpp inputs/wildcards.cpp
    outputs/picture_format.cpp outputs/placed_table.cpp)
target_include_directories(kernlight_stacks PRIVATE .)
target_link_libraries(kernlight_stacks PUBLIC kernlight_arguments kernlight_files PRIVATE kernlight_support Boost::headers)

add_library(kernlight_files_module MODULE file_module/destination.cpp file_module/module.cpp)
target_link_libraries(kernlight_files_module PRIVATE kernlight_stacks kernlight_support)
set_target_properties(kernlight_files_module PROPERTIES OUTPUT_NAME kernlight_image_files PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${KERNLIGHT_PLUG_IN_FOLDER})
kernlight_export(kernlight_files_module kernlight_image_files_v1)
install(TARGETS kernlight_files_module DESTINATION ${KERNLIGHT_PLUG_IN_FOLDER})
if(KERNLIGHT_32)
    return()
endif()

add_library(kernlight_workflow STATIC
    arguments/constants.cpp arguments/invocation_files.cpp
    batch/camera_input.cpp batch/camera_outputs.cpp batch/camera_run.cpp
    batch/collector.cpp batch/convert.cpp batch/csv_index.cpp batch/device_stage.cpp batch/done_record.cpp
    batch/early_frames.cpp batch/pixel_memory.cpp batch/task_queue.cpp
    batch/file_lock.cpp batch/fingerprint.cpp batch/gathered_csv.cpp batch/jobs.cpp batch/joining.cpp
    batch/memory_need.cpp batch/name_templates.cpp batch/overwriting.cpp batch/pipeline.cpp batch/plan.cpp
    batch/projection_check.cpp
    batch/recovery.cpp batch/results.cpp batch/row_journal.cpp batch/run.cpp batch/slabs.cpp batch/stack_copies.cpp
    inputs/camera_region.cpp outputs/camera_recording.cpp outputs/console.cpp)
target_include_directories(kernlight_workflow PRIVATE .)
target_link_libraries(kernlight_workflow
    PUBLIC kernlight kernlight_recording kernlight_run kernlight_stacks kernlight_stream
    PRIVATE kernlight_imaging kernlight_support Boost::headers Threads::Threads)
