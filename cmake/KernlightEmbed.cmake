# kernlight_embed(TARGET FILE...): for kernels/a.knl, `#include "embedded/a_knl.hpp"` gives the file's text
# as the std::string_view `embedded::a_knl`.
function(kernlight_embed target)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_generated)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
    foreach(file IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH file)
        cmake_path(GET file FILENAME name)
        string(MAKE_C_IDENTIFIER ${name} name)
        add_custom_command(OUTPUT ${folder}/embedded/${name}.hpp
            COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DNAME=${name} -DOUTPUT=${folder}/embedded/${name}.hpp
                    -P ${script}
            DEPENDS ${file} ${script} VERBATIM)
        target_sources(${target} PRIVATE ${folder}/embedded/${name}.hpp)
    endforeach()
    target_include_directories(${target} PRIVATE ${folder})
endfunction()
