# The programs kernlight-example-pascal-NAME, built by Free Pascal in Delphi mode.
include(FreePascal.cmake)
if(KERNLIGHT_NO_PASCAL)
    return()
endif()

add_custom_target(kernlight_pascal_examples)
foreach(name copy_texture device_info fill_volume gradient live_loop oxy_deoxy process_file)
    kernlight_add_pascal(example_pascal_${name} kernlight-example-pascal-${name} ${name}.dpr Bitmaps.pas Console.pas)
    add_dependencies(kernlight_pascal_examples example_pascal_${name})
endforeach()
