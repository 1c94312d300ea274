# A project of its own, built against an installed Kernlight: see docs/backends.md.
cmake_minimum_required(VERSION 3.22)
project(KernlightExampleBackend LANGUAGES CXX)

if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    message(FATAL_ERROR "The example backend is for Linux only")
endif()
find_package(Kernlight REQUIRED COMPONENTS kit)

# The text that goes before and after each kernel is compiled into the plug-in.
file(READ dialect.h dialect)
file(READ runner.h runner)
set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS dialect.h runner.h)
file(CONFIGURE OUTPUT texts.cpp @ONLY CONTENT [[namespace example {
extern const char dialect_text[] = R"text(@dialect@)text";
extern const char runner_text[] = R"text(@runner@)text";
}
]])

add_library(kernlight_backend_example MODULE compiler.cpp driver.cpp grid.cpp stream.cpp ${PROJECT_BINARY_DIR}/texts.cpp)
set_target_properties(kernlight_backend_example PROPERTIES PREFIX "")
target_link_libraries(kernlight_backend_example PRIVATE Kernlight::kit)
# Each plug-in has its own copy of the kit, which must not meet another's.
target_link_options(kernlight_backend_example PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/exports.map LINKER:--no-undefined)
