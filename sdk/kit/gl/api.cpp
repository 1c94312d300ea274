#include "gl/api.hpp"

#include <kernlight/cpp/handle.hpp>
#include <kernlight/support/library.hpp>

#include <algorithm>
#include <vector>

namespace kernlight::kit::gl {

namespace {

struct WindowSystem {
    support::SharedLibrary library;
    void*(KERNLIGHT_CALL* current_context)() = nullptr;
    void*(KERNLIGHT_CALL* function_address)(const char*) = nullptr;

    void* find(const char* name) const
    {
#ifdef _WIN32
        // WGL has the functions of OpenGL 1.1 only as exports.
        if (void* exported = library.find(name))
            return exported;
#endif
        return function_address(name);
    }
};

std::vector<WindowSystem> load_window_systems()
{
    struct Names {
        const char* library;
        const char* current_context;
        const char* function_address;
    };
#ifdef _WIN32
    const std::initializer_list<Names> candidates{
        {"opengl32.dll", "wglGetCurrentContext", "wglGetProcAddress"}};
#else
    const std::initializer_list<Names> candidates{
        {"libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress"},
        {"libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB"}};
#endif
    std::vector<WindowSystem> systems;
    for (const Names& names : candidates) {
        try {
            WindowSystem system{support::SharedLibrary(names.library)};
            system.library.bind(system.current_context, names.current_context);
            system.library.bind(system.function_address, names.function_address);
            systems.push_back(system);
        } catch (const Error&) {
            // No context of a window system that is not installed can be current.
        }
    }
    return systems;
}

Enum binding_of(Enum target)
{
    const auto* texture = std::ranges::find(texture_targets, target, &Target::target);
    if (texture != std::end(texture_targets))
        return texture->binding;
    return target == pixel_pack_buffer ? 0x88ED : target == pixel_unpack_buffer ? 0x88EF : target;
}

} // namespace

std::string Api::renderer() const
{
    const char* text = GetString(0x1F01);
    return text ? text : "";
}

void Api::require_version() const
{
    const char* text = GetString(0x1F02);
    const std::string version = text ? text : "";
    // OpenGL ES puts its name before the number.
    if (version < "3.2" || version[0] > '9')
        throw Error(Result::not_supported, "the current GL context, of " + renderer() + ", is version " +
                                               version + ", and GL objects need desktop OpenGL 3.2 or later");
}

const Api* find_current() noexcept
try {
    static const auto& systems = *new std::vector(load_window_systems());
    // WGL's addresses belong to a context.
    thread_local void* known_context = nullptr;
    thread_local Api api;
    for (const WindowSystem& system : systems) {
        void* const context = system.current_context();
        if (!context)
            continue;
        if (std::exchange(known_context, context) != context) {
#define KERNLIGHT_GL_LOAD(result, name, parameters)                                                          \
    api.name = reinterpret_cast<decltype(api.name)>(system.find("gl" #name));
            KERNLIGHT_GL_FUNCTIONS(KERNLIGHT_GL_LOAD)
        }
        return &api;
    }
    return nullptr;
} catch (const std::exception&) {
    return nullptr;
}

const Api& current()
{
    if (const Api* api = find_current())
        return *api;
    throw Error(Result::no_gl_context,
                "no GL context is current on this thread: make one current first (in Qt, call makeCurrent)");
}

Binding::Binding(const Api& api, Enum target, Name name)
    : bind_(std::ranges::count(texture_targets, target, &Target::target) ? api.BindTexture : api.BindBuffer),
      target_(target), previous_(api.integer(binding_of(target)))
{
    bind_(target, name);
    succeeded_ = static_cast<Name>(api.integer(binding_of(target))) == name;
    if (!succeeded_)
        api.GetError();
}

} // namespace kernlight::kit::gl
