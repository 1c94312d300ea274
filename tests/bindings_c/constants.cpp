// The binding casts the header's constants to the interfaces' own.
#include <kernlight/abi/camera.hpp>
#include <kernlight/abi/device.hpp>
#include <kernlight/kernlight_c.h>

namespace kernlight::test::flat {

template <class T>
constexpr bool same(int constant, T value)
{
    return constant == static_cast<int>(value);
}

static_assert(same(KNL_FORMAT_R8, Format::r8) && same(KNL_FORMAT_R16, Format::r16) &&
              same(KNL_FORMAT_R16I, Format::r16i) && same(KNL_FORMAT_R32U, Format::r32u) &&
              same(KNL_FORMAT_R32I, Format::r32i) && same(KNL_FORMAT_R64I, Format::r64i) &&
              same(KNL_FORMAT_R32F, Format::r32f) && same(KNL_FORMAT_R64F, Format::r64f) &&
              same(KNL_FORMAT_RG32F, Format::rg32f) && same(KNL_FORMAT_RGBA8, Format::rgba8) &&
              same(KNL_FORMAT_RGBA16, Format::rgba16) && same(KNL_FORMAT_RGBA32F, Format::rgba32f) &&
              same(KNL_FORMAT_BYTES, Format::bytes));
static_assert(same(KNL_TYPE_NONE, Type::none) && same(KNL_TYPE_I8, Type::i8) && same(KNL_TYPE_U8, Type::u8) &&
              same(KNL_TYPE_I16, Type::i16) && same(KNL_TYPE_U16, Type::u16) &&
              same(KNL_TYPE_I32, Type::i32) && same(KNL_TYPE_U32, Type::u32) &&
              same(KNL_TYPE_I64, Type::i64) && same(KNL_TYPE_U64, Type::u64) &&
              same(KNL_TYPE_F32, Type::f32) && same(KNL_TYPE_F64, Type::f64));
static_assert(same(KNL_CHANNELS_SAME, Channels::same) && same(KNL_CHANNELS_RGB, Channels::rgb) &&
              same(KNL_CHANNELS_BGR, Channels::bgr) && same(KNL_CHANNELS_BGRA, Channels::bgra));
static_assert(same(KNL_DEVICE_KIND_CPU, DeviceKind::cpu) &&
              same(KNL_DEVICE_KIND_INTEGRATED_GPU, DeviceKind::integrated_gpu) &&
              same(KNL_DEVICE_KIND_DISCRETE_GPU, DeviceKind::discrete_gpu));
static_assert(same(KNL_READ_WRITE, Access::read_write) && same(KNL_READ_ONLY, Access::read_only));
static_assert(same(KNL_UNIT_NONE, Unit::none) && same(KNL_UNIT_X, Unit::x) && same(KNL_UNIT_Y, Unit::y) &&
              same(KNL_UNIT_Z, Unit::z) && same(KNL_UNIT_AREA, Unit::area) &&
              same(KNL_UNIT_VOLUME, Unit::volume));
static_assert(same(KNL_GL_TEXTURE_2D, GlKind::texture_2d) && same(KNL_GL_TEXTURE_3D, GlKind::texture_3d) &&
              same(KNL_GL_BUFFER, GlKind::buffer));
static_assert(same(KNL_DIRECTION_IN, Direction::in) && same(KNL_DIRECTION_OUT, Direction::out) &&
              same(KNL_DIRECTION_IN_OUT, Direction::in_out));
static_assert(same(KNL_PARAMETER_KIND_IMAGE, ParameterKind::image) &&
              same(KNL_PARAMETER_KIND_NUMBER, ParameterKind::scalar) &&
              same(KNL_PARAMETER_KIND_STRING, ParameterKind::string) &&
              same(KNL_PARAMETER_KIND_CHOICE, ParameterKind::choice) &&
              same(KNL_PARAMETER_KIND_ARRAY, ParameterKind::array) &&
              same(KNL_PARAMETER_KIND_TABLE, ParameterKind::table) &&
              same(KNL_PARAMETER_KIND_STRUCT, ParameterKind::structure) &&
              same(KNL_PARAMETER_KIND_UNTYPED, ParameterKind::untyped));
static_assert(same(KNL_PARAMETER_TEXT_NAME, ParameterText::name) &&
              same(KNL_PARAMETER_TEXT_SUMMARY, ParameterText::summary) &&
              same(KNL_PARAMETER_TEXT_DEFAULT, ParameterText::default_value) &&
              same(KNL_PARAMETER_TEXT_CHOICES, ParameterText::choices));
static_assert(same(KNL_PARAMETER_FLAG_OPTIONAL, ParameterInfo::optional) &&
              same(KNL_PARAMETER_FLAG_HAS_DEFAULT, ParameterInfo::has_default) &&
              same(KNL_PARAMETER_FLAG_HAS_RANGE, ParameterInfo::has_range) &&
              same(KNL_PARAMETER_FLAG_ANY_SIZE, ParameterInfo::any_size));
static_assert(same(KNL_KERNEL_RECORDABLE, KernelInfo::recordable) &&
              same(KNL_KERNEL_NATIVE, KernelInfo::native) &&
              same(KNL_KERNEL_SIZES_ONLY, KernelInfo::sizes_only));
static_assert(same(KNL_SAMPLING_LINEAR, Sampling::linear) &&
              same(KNL_SAMPLING_NORMALIZED_COORDINATES, Sampling::normalized_coordinates) &&
              same(KNL_SAMPLING_NORMALIZED_VALUES, Sampling::normalized_values) &&
              same(KNL_SAMPLING_WRAP, Sampling::wrap) && same(KNL_SAMPLING_MIRROR, Sampling::mirror) &&
              same(KNL_SAMPLING_BORDER, Sampling::border));
static_assert(same(KNL_OPEN_STAGE_GL, DeviceOptions::stage_gl) &&
              same(KNL_OPEN_ISOLATED, DeviceOptions::isolated));
static_assert(same(KNL_FEATURE_TYPE_INTEGER, FeatureType::integer) &&
              same(KNL_FEATURE_TYPE_REAL, FeatureType::real) &&
              same(KNL_FEATURE_TYPE_BOOLEAN, FeatureType::boolean) &&
              same(KNL_FEATURE_TYPE_CHOICE, FeatureType::choice) &&
              same(KNL_FEATURE_TYPE_TEXT, FeatureType::text) &&
              same(KNL_FEATURE_TYPE_COMMAND, FeatureType::command));
static_assert(same(KNL_FEATURE_FLAG_WRITABLE, FeatureInfo::writable) &&
              same(KNL_FEATURE_FLAG_NEEDS_STOP, FeatureInfo::needs_stop) &&
              same(KNL_FEATURE_FLAG_NO_VALUE, FeatureInfo::no_value) &&
              same(KNL_FEATURE_FLAG_ADVANCED, FeatureInfo::advanced));
static_assert(same(KNL_PROGRAM_LAZY, ProgramDesc::lazy));
static_assert(KNL_PROGRAM_PORTABLE == 128 << static_cast<int>(Language::portable) &&
              KNL_PROGRAM_CUDA == 128 << static_cast<int>(Language::cuda) &&
              KNL_PROGRAM_PTX == 128 << static_cast<int>(Language::ptx) &&
              KNL_PROGRAM_CUBIN == 128 << static_cast<int>(Language::cubin) &&
              KNL_PROGRAM_OPENCL == 128 << static_cast<int>(Language::opencl));

} // namespace kernlight::test::flat
