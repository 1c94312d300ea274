# The widget library is all that lies in these folders.
set(folders widgets panels volume include/kernlight/qt)
function(find_in_folders variable)
    set(patterns)
    foreach(pattern IN LISTS ARGN)
        list(TRANSFORM folders APPEND /${pattern} OUTPUT_VARIABLE in_each)
        list(APPEND patterns ${in_each})
    endforeach()
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    set(${variable} ${files} PARENT_SCOPE)
endfunction()
find_in_folders(sources *.cpp *.hpp)
find_in_folders(embedded *.knl *.vert *.frag *.glsl)

add_library(kernlight_qt SHARED ${sources})
add_library(Kernlight::qt ALIAS kernlight_qt)
set_target_properties(kernlight_qt PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR} AUTOMOC ON)
target_include_directories(kernlight_qt PUBLIC include PRIVATE .)
target_link_libraries(kernlight_qt PUBLIC kernlight kernlight_imaging Qt6::OpenGLWidgets PRIVATE Threads::Threads)
kernlight_embed(kernlight_qt ${embedded})
install(TARGETS kernlight_qt)
install(DIRECTORY include/ DESTINATION include)

add_subdirectory(app)

# Declared, and not yet implemented.
set_source_files_properties(include/kernlight/qt/frame_source.hpp include/kernlight/qt/display_settings.hpp
    include/kernlight/qt/view_transform.hpp PROPERTIES SKIP_AUTOMOC ON)
