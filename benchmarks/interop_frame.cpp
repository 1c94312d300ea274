// One frame: a kernel writes an RGBA8 texture, GL draws it, and the host waits for GL.
#include "benchmark.hpp"
#include "gl_screen.hpp"
#include "native_kernel.hpp"

#include "embedded/frame_cu.hpp"
#include "embedded/frame_knl.hpp"

#include <cudaGL.h>

namespace kernlight::benchmark {

namespace {

/// Registers once, and makes a new surface only when mapping gives another array.
class HandWrittenPainter {
public:
    HandWrittenPainter(GLuint texture, int width, int height, const std::string& architecture)
        : kernel_(cubin_of(embedded::frame_cu, architecture), "paint"), width_(width), height_(height)
    {
        DRIVER_CALL(cuGraphicsGLRegisterImage, resource_.put(), texture, GL_TEXTURE_2D,
                    CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST | CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD);
    }

    void paint(int frame)
    {
        CUgraphicsResource resource = resource_;
        CUarray array = nullptr;
        DRIVER_CALL(cuGraphicsMapResources, 1, &resource, stream_);
        DRIVER_CALL(cuGraphicsSubResourceGetMappedArray, &array, resource, 0, 0);
        if (std::exchange(array_, array) != array) {
            CUDA_RESOURCE_DESC description{};
            description.resType = CU_RESOURCE_TYPE_ARRAY;
            description.res.array.hArray = array;
            DRIVER_CALL(cuSurfObjectCreate, surface_.put(), &description);
        }
        CUsurfObject surface = surface_;
        void* arguments[] = {&surface, &width_, &height_, &frame};
        DRIVER_CALL(cuLaunchKernel, kernel_, (width_ + 31) / 32, (height_ + 7) / 8, 1, 32, 8, 1, 0, stream_,
                    arguments, nullptr);
        DRIVER_CALL(cuGraphicsUnmapResources, 1, &resource, stream_);
    }

private:
    NativeKernel kernel_;
    DriverStream stream_;
    Owned<CUgraphicsResource> resource_{DRIVER_FUNCTION(cuGraphicsUnregisterResource)};
    Owned<CUsurfObject> surface_{DRIVER_FUNCTION(cuSurfObjectDestroy)};
    CUarray array_ = nullptr;
    int width_;
    int height_;
};

/// Shows one side's frames, each different from the last.
class Player {
public:
    Player(std::string side, int width, int height, GLuint texture, std::function<void(int)> paint)
        : side_(std::move(side)), screen_(width, height), width_(width), texture_(texture),
          paint_(std::move(paint))
    {
    }

    double next_frame()
    {
        return host_time([this] {
            paint_(++frame_);
            screen_.show(texture_);
        });
    }

    void check_last_frame() const
    {
        const std::vector<std::uint8_t> pixels = screen_.pixels();
        for (std::size_t index = 0; index < pixels.size(); ++index) {
            const auto x = static_cast<int>(index / 4 % width_);
            const auto y = static_cast<int>(index / 4 / width_);
            const int colour[] = {x + frame_, y + 3 * frame_, x ^ y, 255};
            if (pixels[index] != (colour[index % 4] & 255))
                throw std::runtime_error(side_ + " drew a wrong pixel at " + std::to_string(x) + ", " +
                                         std::to_string(y));
        }
    }

private:
    std::string side_;
    GlScreen screen_;
    int width_;
    GLuint texture_;
    std::function<void(int)> paint_;
    int frame_ = 0;
};

Times take_turns(Player& ours, Player& theirs)
{
    const Times times = interleaved(
        500, [&] { return ours.next_frame(); }, [&] { return theirs.next_frame(); });
    ours.check_last_frame();
    theirs.check_last_frame();
    return times;
}

void require_shared(const InteropTexture& texture)
{
    if (!texture.shared())
        throw std::runtime_error("the texture is staged: " + texture.staging_reason());
}

Times measure(const Device& device, int width, int height, bool resizable)
{
    const test::GlContext context;
    const InteropTexture texture = resizable ? device.wrap_gl_texture(new_texture(width, height))
                                             : device.create_gl_texture(Format::rgba8, {width, height});
    require_shared(texture);
    const Kernel kernel = device.create_program(embedded::frame_knl, "frame.knl").kernel();
    Player ours("Kernlight", width, height, texture.gl_name(), [&](int frame) { kernel(texture, frame); });

    const GLuint own_texture = new_texture(width, height);
    HandWrittenPainter painter(own_texture, width, height, device.info().architecture);
    Player theirs("the baseline", width, height, own_texture, [&](int frame) { painter.paint(frame); });

    const Times times = take_turns(ours, theirs);
    device.wait();
    return times;
}

/// The baseline is the in-process device, whose kernel writes the texture itself.
Times measure_isolated(const Device& device, bool by_copy)
{
    constexpr int width = 1920, height = 1080;
    const test::GlContext context;
    const auto player = [](const char* side, const Device& owner, bool copies) {
        const InteropTexture texture = owner.create_gl_texture(Format::rgba8, {width, height});
        require_shared(texture);
        const Image target = copies ? owner.create_image(Format::rgba8, {width, height}) : Image(texture);
        const Kernel kernel = owner.create_program(embedded::frame_knl, "frame.knl").kernel();
        return Player(side, width, height, texture.gl_name(), [=](int frame) {
            kernel(target, frame);
            if (copies)
                texture.copy_from(target);
        });
    };
    Player ours = player("the isolated device", isolated_twin(device), by_copy);
    Player theirs = player("the in-process device", device, false);
    return take_turns(ours, theirs);
}

Benchmark isolated_row(bool by_copy)
{
    return {by_copy ? "isolated frame 1080p, by a copy" : "isolated frame 1080p", Score::time, Target{1.5},
            [=](const Device& device) { return measure_isolated(device, by_copy); }};
}

Benchmark row(int width, int height)
{
    return {"interop frame " + to_string({width, height}), Score::time, Target{1.05},
            [=](const Device& device) { return measure(device, width, height, false); }};
}

/// With a host's texture from glTexImage2D, which is shared through a twin.
Benchmark resizable_row(int width, int height)
{
    return {"resizable texture " + to_string({width, height}), Score::time, {}, [=](const Device& device) {
                return measure(device, width, height, true);
            }};
}

} // namespace

std::vector<Benchmark> interop_frames()
{
    return {row(512, 512),           row(1920, 1080),           row(3840, 2160),
            resizable_row(512, 512), resizable_row(1920, 1080), resizable_row(3840, 2160),
            isolated_row(false),     isolated_row(true)};
}

} // namespace kernlight::benchmark
