// The part of OpenGL that the kit uses, found at run time so that a compute-only host needs no GL library.
#pragma once

#include <kernlight/abi/object.hpp>

#include <cstddef>
#include <string>

namespace kernlight::kit::gl {

using Enum = std::uint32_t;
using Name = std::uint32_t;

inline constexpr Enum texture_2d = 0x0DE1;
inline constexpr Enum texture_3d = 0x806F;
inline constexpr Enum copy_read_buffer = 0x8F36;
inline constexpr Enum copy_write_buffer = 0x8F37;
inline constexpr Enum pixel_pack_buffer = 0x88EB;
inline constexpr Enum pixel_unpack_buffer = 0x88EC;

// clang-format off
#define KERNLIGHT_GL_FUNCTIONS(F) \
    F(Enum, GetError, ()) \
    F(const char*, GetString, (Enum)) \
    F(void, GetIntegerv, (Enum, int*)) \
    F(void, GetFloatv, (Enum, float*)) \
    F(void, PixelStorei, (Enum, int)) \
    F(void, PixelTransferf, (Enum, float)) \
    F(void, GenTextures, (int, Name*)) \
    F(void, DeleteTextures, (int, const Name*)) \
    F(std::uint8_t, IsTexture, (Name)) \
    F(void, BindTexture, (Enum, Name)) \
    F(void, TexParameteri, (Enum, Enum, int)) \
    F(void, GetTexParameteriv, (Enum, Enum, int*)) \
    F(void, GetTexLevelParameteriv, (Enum, int, Enum, int*)) \
    F(void, TexImage2D, (Enum, int, int, int, int, int, Enum, Enum, const void*)) \
    F(void, TexImage3D, (Enum, int, int, int, int, int, int, Enum, Enum, const void*)) \
    F(void, TexSubImage2D, (Enum, int, int, int, int, int, Enum, Enum, const void*)) \
    F(void, TexSubImage3D, (Enum, int, int, int, int, int, int, int, Enum, Enum, const void*)) \
    F(void, GetTexImage, (Enum, int, Enum, Enum, void*)) \
    F(void, CopyImageSubData, (Name, Enum, int, int, int, int, Name, Enum, int, int, int, int, int, int, int)) \
    F(void, GenBuffers, (int, Name*)) \
    F(void, DeleteBuffers, (int, const Name*)) \
    F(std::uint8_t, IsBuffer, (Name)) \
    F(void, BindBuffer, (Enum, Name)) \
    F(void, BufferData, (Enum, std::ptrdiff_t, const void*, Enum)) \
    F(void, GetBufferSubData, (Enum, std::ptrdiff_t, std::ptrdiff_t, void*)) \
    F(void, CopyBufferSubData, (Enum, Enum, std::ptrdiff_t, std::ptrdiff_t, std::ptrdiff_t)) \
    F(void, GetBufferParameteri64v, (Enum, Enum, std::int64_t*)) \
    F(Name, CreateShader, (Enum)) \
    F(void, DeleteShader, (Name)) \
    F(std::uint8_t, IsShader, (Name)) \
    F(void, ShaderSource, (Name, int, const char* const*, const int*)) \
    F(void, GetShaderSource, (Name, int, int*, char*)) \
    F(void, Finish, ()) \
    F(void, Flush, ()) \
    F(void*, FenceSync, (Enum, Enum)) \
    F(Enum, ClientWaitSync, (void*, Enum, std::uint64_t)) \
    F(void, DeleteSync, (void*)) \
    F(const char*, GetStringi, (Enum, Name)) \
    F(void, GetUnsignedBytei_vEXT, (Enum, Name, char*)) \
    F(void, CreateMemoryObjectsEXT, (int, Name*)) \
    F(void, DeleteMemoryObjectsEXT, (int, const Name*)) \
    F(void, ImportMemoryFdEXT, (Name, std::uint64_t, Enum, int)) \
    F(void, BufferStorageMemEXT, (Enum, std::ptrdiff_t, Name, std::uint64_t))
// clang-format on

/// The functions of one context, under GL's names without the "gl".
struct Api {
#define KERNLIGHT_GL_MEMBER(result, name, parameters)                                                        \
    result(KERNLIGHT_CALL* name) parameters = nullptr; // NOLINT(bugprone-macro-parentheses)
    KERNLIGHT_GL_FUNCTIONS(KERNLIGHT_GL_MEMBER)
#undef KERNLIGHT_GL_MEMBER

    int integer(Enum what) const
    {
        int value = 0;
        GetIntegerv(what, &value);
        return value;
    }

    std::string renderer() const;
    /// Throws Result::not_supported unless the context is desktop OpenGL 3.2 or later.
    void require_version() const;
};

/// Of the calling thread's context; null if it has none.
const Api* find_current() noexcept;
/// The same, but throws Result::no_gl_context.
const Api& current();

/// Binds an object for its own lifetime, and then the caller's again.
class Binding {
public:
    Binding(const Api& api, Enum target, Name name);
    Binding(const Binding&) = delete;
    Binding& operator=(const Binding&) = delete;
    ~Binding() { bind_(target_, previous_); }

    /// False for a texture of another target. The GL error that this caused is cleared.
    bool succeeded() const { return succeeded_; }

private:
    void(KERNLIGHT_CALL* bind_)(Enum, Name);
    Enum target_;
    Name previous_;
    bool succeeded_;
};

/// The texture targets that a caller may mistake for a 2D or 3D texture, after those two.
struct Target {
    Enum target;
    Enum binding;
    const char* description;
};
inline constexpr Target texture_targets[] = {
    {texture_2d, 0x8069, "2D"},       {texture_3d, 0x806A, "3D"},
    {0x9100, 0x9104, "multisampled"}, {0x9102, 0x9105, "multisampled array"},
    {0x8C1A, 0x8C1D, "2D array"},     {0x84F5, 0x84F6, "rectangle"},
    {0x8513, 0x8514, "cube map"},     {0x0DE0, 0x8068, "1D"},
    {0x8C18, 0x8C1C, "1D array"},     {0x8C2A, 0x8C2C, "buffer"},
};

} // namespace kernlight::kit::gl
