# All that backends have in common. A backend implements driver/driver.hpp, and links this.
add_library(kernlight_kit STATIC
    driver/recording.cpp
    fusion/fuser.cpp fusion/fusion_facet.cpp
    gl/api.cpp gl/bridge.cpp gl/link.cpp gl/object.cpp gl/pixel_access.cpp gl/pixels.cpp gl/share_group.cpp
    gl/texture_formats.cpp
    native/guards.cpp native/native_grid.cpp native/native_kernel.cpp native/native_launch.cpp
    native/native_program.cpp native/pointers.cpp native/textures.cpp
    objects/backend.cpp objects/compiler_log.cpp objects/device.cpp objects/event.cpp objects/faults.cpp
    objects/host_buffer.cpp objects/image.cpp objects/lifetimes.cpp objects/losses.cpp objects/print_log.cpp
    objects/program.cpp
    objects/queue.cpp objects/scratch.cpp objects/sequence.cpp objects/table.cpp objects/view.cpp
    portable/access_finder.cpp portable/array_sizes.cpp portable/coverage.cpp portable/declarations.cpp
    portable/estimate.cpp portable/kernel_plan.cpp portable/kernel_variables.cpp portable/portable_binding.cpp
    portable/branches.cpp portable/dependence.cpp portable/portable_cells.cpp portable/races.cpp
    portable/repeated_draws.cpp
    portable/portable_description.cpp portable/portable_kernel.cpp portable/rewriter.cpp portable/translation.cpp
    portable/index_checks.cpp portable/source_facts.cpp portable/usage.cpp portable/vocabulary.cpp
    portable/entry_writer.cpp portable/print_format.cpp portable/read_calls.cpp portable/read_declarations.cpp
    portable/read_expressions.cpp portable/read_statements.cpp portable/fusion.cpp portable/portable_fusing.cpp
    source/constant.cpp source/lexer.cpp source/macros.cpp source/native_facts.cpp source/preprocessor.cpp
    source/source.cpp source/struct_fields.cpp
    transfers/host_pixels.cpp transfers/staging.cpp transfers/transfers.cpp)
kernlight_publish(kernlight_kit kit)
target_include_directories(kernlight_kit
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/kernlight/kit>)
install(DIRECTORY cache driver portable source DESTINATION include/kernlight/kit
    FILES_MATCHING PATTERN *.hpp PATTERN *.h PATTERN portable_kernel.hpp EXCLUDE)
target_compile_definitions(kernlight_kit PUBLIC KERNLIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(kernlight_kit PUBLIC kernlight_support)
kernlight_embed(kernlight_kit kernels/own.knl
    portable/prelude/entry.h  portable/prelude/images.h portable/prelude/maths.h
    portable/prelude/predefined.h portable/prelude/sums.h portable/prelude/types.h portable/prelude/atomics.h
    portable/prelude/float2.h portable/prelude/indices.h portable/prelude/printf.h portable/prelude/random.h
    portable/prelude/samples.h portable/prelude/fusion.h)
add_subdirectory(cache)
