# What every target of the project has in common. The build tree has the layout of an installed one, so
# programs find their libraries, plug-ins and files in the same way in both.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # It is installed beside a 64-bit build, whose worker it uses.
    set(KERNLIGHT_32 32)
endif()
set(CMAKE_INSTALL_BINDIR bin${KERNLIGHT_32})
set(CMAKE_INSTALL_LIBDIR lib${KERNLIGHT_32})
if(WIN32)
    set(KERNLIGHT_PLUG_IN_FOLDER ${CMAKE_INSTALL_BINDIR})
else()
    set(KERNLIGHT_PLUG_IN_FOLDER ${CMAKE_INSTALL_LIBDIR}/kernlight)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR})
set(CMAKE_INSTALL_RPATH "$ORIGIN" "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")

find_program(KERNLIGHT_CCACHE ccache)
if(KERNLIGHT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${KERNLIGHT_CCACHE})
endif()

if(MSVC)
    if(NOT KERNLIGHT_QT AND NOT DEFINED CMAKE_MSVC_RUNTIME_LIBRARY)
        # Hosts need no Visual C++ run-time libraries. Qt's DLLs must share theirs with their users.
        set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded$<$<CONFIG:Debug>:Debug>)
    endif()
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
    add_compile_options(/W4 /utf-8 /Zc:__cplusplus /Zc:preprocessor /bigobj $<$<BOOL:${KERNLIGHT_WERROR}>:/WX>)
else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${KERNLIGHT_WERROR}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
    # GCC 12 sees an overlap in every `"text" + std::string()` (its bug 105329).
    add_compile_options(-Wno-restrict)
endif()
if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
if(MINGW)
    # Hosts need no MinGW run-time libraries. Only what links to Qt, and so has this property, shares Qt's.
    add_link_options($<$<NOT:$<BOOL:$<TARGET_PROPERTY:QT_MAJOR_VERSION>>>:-static>)
endif()
if(KERNLIGHT_32 AND NOT MSVC)
    # Numbers round as in a 64-bit host, and a Pascal host aligns its stack to only 4 bytes.
    add_compile_options(-msse2 -mfpmath=sse -mstackrealign)
    add_compile_definitions(_FILE_OFFSET_BITS=64)
endif()
if(KERNLIGHT_SANITIZE)
    add_compile_options(-fsanitize=${KERNLIGHT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${KERNLIGHT_SANITIZE})
endif()
if(KERNLIGHT_SANITIZE MATCHES thread AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # TSan does not see fences. That can make it report a race too many, but never miss one.
    add_compile_options(-Wno-tsan)
endif()

# kernlight_publish(TARGET NAME): installs the library, and the headers in this folder's `include`, as the target
# Kernlight::NAME. KernlightConfig.cmake must list the name.
function(kernlight_publish target name)
    add_library(Kernlight::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL SHARED_LIBRARY)
        # Every release serves the programs of those before, so this never changes.
        set_target_properties(${target} PROPERTIES SOVERSION 0)
    endif()
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
        string(REGEX MATCH "INTERFACE" scope ${type})
        if(NOT scope)
            set(scope PUBLIC)
        endif()
        target_include_directories(${target} BEFORE ${scope} $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
        install(DIRECTORY include/ DESTINATION include)
    endif()
    install(TARGETS ${target} EXPORT ${name} INCLUDES DESTINATION include)
    install(EXPORT ${name} NAMESPACE Kernlight:: FILE Kernlight_${name}.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Kernlight)
endfunction()

# kernlight_export(TARGET FUNCTION...): the library exports just those functions, undecorated.
function(kernlight_export target)
    if(WIN32)
        if(MINGW AND KERNLIGHT_32)
            # The linker and the import library need a stdcall function's name with the size of its arguments.
            list(TRANSFORM ARGN REPLACE "^kernlight_get_.*" "\\0@4 == \\0")
            list(TRANSFORM ARGN REPLACE "^kernlight_(backend|camera)_.*" "\\0@8 == \\0")
        endif()
        list(JOIN ARGN "\n" lines)
        file(CONFIGURE OUTPUT ${target}.def CONTENT "EXPORTS\n${lines}\n")
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
        set_target_properties(${target} PROPERTIES PREFIX "")
    else()
        # Here a name may be a pattern.
        set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
        file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${ARGN}; local: *; };\n")
        target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:-z,nodelete)
    endif()
endfunction()

# kernlight_add_backend(NAME SOURCE...): the plug-in kernlight_backend_NAME, built on the backend kit.
function(kernlight_add_backend name)
    set(target kernlight_backend_${name})
    add_library(${target} MODULE ${ARGN})
    target_link_libraries(${target} PRIVATE kernlight_kit)
    set_target_properties(${target} PROPERTIES PREFIX ""
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${KERNLIGHT_PLUG_IN_FOLDER})
    kernlight_export(${target} kernlight_backend_v1)
    install(TARGETS ${target} DESTINATION ${KERNLIGHT_PLUG_IN_FOLDER})
    add_dependencies(kernlight_backends ${target})
endfunction()
# Whatever opens a device at run time depends on this.
add_custom_target(kernlight_backends)
