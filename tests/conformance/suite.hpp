// What the conformance tests share.
#pragma once

#include "pixels.hpp"

#include <ostream>

namespace kernlight {

std::ostream& operator<<(std::ostream& stream, Result result);
std::ostream& operator<<(std::ostream& stream, Format format);
std::ostream& operator<<(std::ostream& stream, const Extent& extent);

} // namespace kernlight

namespace kernlight::test {

/// Sizes around those of warps, groups and the runs of pixels that one thread takes, and past the 65,535
/// groups that CUDA allows along y and z.
inline constexpr Extent odd_extents[] = {{1},      {63},         {65},       {1025},       {1, 65},
                                         {65, 63}, {1025, 3, 2}, {2, 70001}, {1, 2, 70001}};

/// The device under test, opened a second time and with DeviceOptions::stage_gl.
const Device& second_device();

/// The name of a device's backend: "cuda".
std::string backend_of(const Device& owner = device());

/// A kernel of an embedded source. Each device compiles each variant once for all the tests.
Kernel kernel_in(std::string_view source, const std::string& name, const Device& owner = device());
/// A kernel of basics.knl.
Kernel basic(const std::string& name, const Device& owner = device());

/// What a kernel, run once, writes to the row of `count` floats that is its first parameter.
template <class... Rest>
Values results_of(const Kernel& kernel, std::int64_t count, const Rest&... rest)
{
    const Image out = device().create_image(Format::r32f, {count});
    out.fill(-999);
    kernel.over({1})(out, rest...);
    return values_of(out);
}

/// For BOOST_TEST: whether the device runs a kernel, and gives its result.
boost::test_tools::assertion_result works(const Device& owner = device());
/// As `fails`, and the device then holds no more memory than before, and works.
boost::test_tools::assertion_result refused(const std::function<void()>& action, Result code,
                                            std::initializer_list<std::string_view> words = {},
                                            const Device& owner = device());
/// The same, for Result::invalid_argument.
boost::test_tools::assertion_result invalid(const std::function<void()>& action,
                                            std::initializer_list<std::string_view> words = {});

/// For boost::unit_test::precondition: these two skip the test, saying so, on other devices.
boost::test_tools::assertion_result has_doubles(boost::unit_test::test_unit_id test);
boost::test_tools::assertion_result is_opencl_on_cpu(boost::unit_test::test_unit_id test);
/// The formats that the device's kernels can use.
std::vector<Format> kernel_formats();

/// Queues some milliseconds of work, so that what ought to wait for the queue shows if it does not.
void keep_busy(const Queue& queue, std::int32_t rounds = 1 << 22);
/// Whether `observe` holds while the queue is busy. Work that ended too early is tried again, longer, so the
/// machine's speed does not decide.
bool seen_while_busy(const Queue& queue, const std::function<bool()>& observe);

} // namespace kernlight::test
