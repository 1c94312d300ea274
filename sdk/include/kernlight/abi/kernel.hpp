// Programs, kernels and their arguments.
#pragma once

#include "image.hpp"

namespace kernlight {

enum class ArgumentKind : std::uint32_t {
    none = 0,       ///< Not given: the parameter's default, if it has one or is optional.
    object = 1,     ///< An IImage, IInteropTexture or ITable in `object`.
    scalar = 2,     ///< Of `type`: signed in `integer`, unsigned in `natural`, f32 and f64 in `real`.
    string = 3,     ///< `count` bytes at `data`, for a string or a choice.
    array = 4,      ///< `count` elements of `type` at `data`.
    image_desc = 5, ///< An ImageDesc at `data`, standing for an image in describe_output and prepare.
};

/// One argument. A number must suit its parameter: an integer goes wherever it fits exactly, a float goes
/// into a float or a double, and a double only into a double.
struct Argument {
    ArgumentKind kind = ArgumentKind::none;
    Type type = Type::none;
    std::uint64_t count = 0;
    union {
        std::uint64_t natural = 0;
        std::int64_t integer;
        double real;
        IObject* object;
        const void* data;
    };
};

enum class ParameterKind : std::uint32_t {
    image = 1,
    scalar = 2,
    string = 3,
    choice = 4,
    array = 5,
    table = 6,
};

enum class Direction : std::uint32_t {
    in = 1,
    out = 2,    ///< Written. A portable kernel may also read it.
    in_out = 3, ///< State: its earlier contents matter.
};

struct ParameterInfo {
    /// Bits of `flags`.
    static constexpr std::uint32_t optional = 1;    ///< May be left out.
    static constexpr std::uint32_t has_default = 2; ///< And then has ParameterText::default_value.
    static constexpr std::uint32_t has_range = 4;   ///< Values outside minimum..maximum are refused.
    static constexpr std::uint32_t any_size = 8;    ///< An image that need not have the launch's extent.

    std::uint32_t size = sizeof(ParameterInfo);
    ParameterKind kind = ParameterKind::scalar;
    Direction direction = Direction::in;
    /// Of a scalar or an array's elements, or the channel type that an image must have (none: any).
    Type type = Type::none;
    std::uint32_t flags = 0;
    std::uint32_t count = 0;  ///< An array's length; 0: any.
    double default_value = 0; ///< Of a scalar.
    double minimum = 0;
    double maximum = 0;
};

enum class ParameterText : std::uint32_t {
    name = 0,
    summary = 1,       ///< One line of help; may be empty.
    default_value = 2, ///< As a user would type it.
    choices = 3,       ///< Separated by '|'.
};

struct KernelInfo {
    /// Bit of `flags`: it can be a step of a sequence.
    static constexpr std::uint32_t recordable = 1;

    std::uint32_t size = sizeof(KernelInfo);
    std::uint32_t flags = 0;
    std::uint32_t parameter_count = 0;
};

/// Options of a launch. A null pointer gives the defaults.
struct LaunchDesc {
    std::uint32_t size = sizeof(LaunchDesc);
    std::uint32_t reserved = 0;
    /// The pixels to run over. All zeros: those of the first writable image.
    Extent extent{0, 0, 0};
};

/// A compiled function or a built-in operation. Immutable: every call takes all the arguments, in the order
/// of the parameters; those past `count` are not given.
struct IKernel : IObject {
    static constexpr Guid id{0x68be53c7, 0x0a3f, 0x45d8, {0x92, 0x7a, 0xe5, 0x1c, 0x84, 0xbf, 0x63, 0xd1}};

    virtual Result KERNLIGHT_CALL get_device(IDevice** out) noexcept = 0;
    virtual const char* KERNLIGHT_CALL name() noexcept = 0;
    virtual Result KERNLIGHT_CALL get_info(KernelInfo* info) noexcept = 0;
    virtual Result KERNLIGHT_CALL get_parameter(std::uint32_t index, ParameterInfo* info) noexcept = 0;
    /// Empty if there is no such parameter or text.
    virtual const char* KERNLIGHT_CALL parameter_text(std::uint32_t index, ParameterText text) noexcept = 0;
    /// Result::not_found lists the parameters there are.
    virtual Result KERNLIGHT_CALL find_parameter(const char* name, std::uint32_t* index) noexcept = 0;

    /// The size and format that the output image at `index` should have. Outputs need not be given.
    virtual Result KERNLIGHT_CALL describe_output(const LaunchDesc* desc, const Argument* arguments,
                                                  std::uint32_t count, std::uint32_t index,
                                                  ImageDesc* out) noexcept = 0;
    /// Checks the arguments and compiles for their formats, so that a launch with such images does not.
    virtual Result KERNLIGHT_CALL prepare(const LaunchDesc* desc, const Argument* arguments,
                                          std::uint32_t count) noexcept = 0;
    /// Checks the arguments, copies them and queues the work. If a check fails, nothing has run and the
    /// text names the parameter. The first launch for a set of formats compiles.
    virtual Result KERNLIGHT_CALL launch(IQueue* queue, const LaunchDesc* desc, const Argument* arguments,
                                         std::uint32_t count) noexcept = 0;
};

/// Options of a compilation. A null pointer gives the defaults.
struct ProgramDesc {
    /// Bit of `flags`: leave compiling, and so most errors, to each kernel's first use. For tested source.
    static constexpr std::uint32_t lazy = 1;

    std::uint32_t size = sizeof(ProgramDesc);
    std::uint32_t flags = 0;
};

/// The kernels of one source file.
struct IProgram : IObject {
    static constexpr Guid id{0xf14a8d60, 0xb7c3, 0x4925, {0xbe, 0x48, 0x09, 0x7f, 0x32, 0xa6, 0xdc, 0x95}};

    virtual std::uint32_t KERNLIGHT_CALL kernel_count() noexcept = 0;
    /// Empty past the last.
    virtual const char* KERNLIGHT_CALL kernel_name(std::uint32_t index) noexcept = 0;
    /// A null or empty name asks for the only kernel. Result::not_found lists the kernels there are.
    virtual Result KERNLIGHT_CALL get_kernel(const char* name, IKernel** out) noexcept = 0;
    /// The source's own name at index 0, then the files it includes; empty past the last.
    virtual const char* KERNLIGHT_CALL file_name(std::uint32_t index) noexcept = 0;
    /// The compiler's warnings, as lines of `FILE:LINE: warning: TEXT`.
    virtual const char* KERNLIGHT_CALL warnings() noexcept = 0;
};

} // namespace kernlight
