set(topics
    objects.cpp devices.cpp images.cpp transfers.cpp conversions.cpp copy_and_fill.cpp host_buffers.cpp queues.cpp sequences.cpp
    tables.cpp cells.cpp threads.cpp launches.cpp arguments.cpp pixel_access.cpp stores_outside.cpp c_subset.cpp maths.cpp
    atomics.cpp library.cpp printing.cpp races.cpp random_numbers.cpp
    descriptions.cpp indices.cpp neighbours.cpp sums.cpp groups.cpp large_arrays.cpp programs.cpp compile_errors.cpp gl_pixels.cpp gl_objects.cpp gl_contexts.cpp gl_state.cpp)
kernlight_add_test(conformance ON_EACH_BACKEND
    SOURCES gl.cpp pixels.cpp suite.cpp ${topics}
    LIBRARIES kernlight_headless_gl)
kernlight_embed(test_conformance
    kernels/access.knl kernels/basics.knl kernels/c_subset.knl kernels/conversions.knl kernels/doubles.knl kernels/groups.knl
    kernels/helpers.knl kernels/launch.knl kernels/library.knl kernels/maths.knl kernels/parameters.knl kernels/value.knl)
