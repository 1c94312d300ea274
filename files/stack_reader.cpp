// A reader treats a single file as a series of one.
#include "open_files.hpp"

#include <algorithm>

namespace kernlight {

namespace {

using files::OpenFile;

OpenFile open_member(const std::string& path, const OpenOptions& options, const RawLayout* raw = nullptr)
{
    OpenFile opened{std::make_unique<files::InputFile>(path)};
    opened.source =
        raw ? files::open_raw(*opened.file, *raw) : files::open_by_contents(*opened.file, options);
    files::check_stack(opened.source->desc);
    return opened;
}

void check_alike(const StackDesc& desc, const StackDesc& first)
{
    if (files::describe(desc) != files::describe(first))
        files::unsupported("it is " + files::describe(desc) + ", but the first file of its series is " +
                           files::describe(first));
    if (desc.pixel_size != first.pixel_size)
        files::unsupported("it has another pixel size than the first file of its series");
}

void check_axes(const std::string& axes)
{
    const auto is_valid = [&](char axis) {
        return std::string_view("tzcyx").find(axis) != std::string_view::npos &&
               std::ranges::count(axes, axis) == 1;
    };
    if (!axes.empty() &&
        !(std::ranges::all_of(axes, is_valid) && (axes.ends_with("yx") || axes.ends_with("yxc"))))
        throw Error(Result::invalid_argument,
                    "'" + axes + "' are no axes: give each of t, z and c once at most, and end in yx or yxc");
}

} // namespace

struct StackReader::State {
    explicit State(StackDesc given) : desc(std::move(given)) {}
    State(std::vector<std::string> all_paths, OpenOptions given, const RawLayout* raw)
        : paths(std::move(all_paths)), options(std::move(given))
    {
        if (paths.empty())
            throw Error(Result::invalid_argument, "a series needs at least one file");
        check_axes(options.axes);
        files::with_path_in_errors("read", paths.front(), [&] {
            const auto open = [&] { return open_member(paths.front(), options, raw); };
            open_files.with_file(0, paths.front(), open, [&](const files::PlaneSource& source) {
                desc = member = source.desc;
                region = desc.camera_region;
                storage = source.storage;
            });
            storage.files = std::ssize(paths) * (1 + std::ssize(storage.other_files));
            along_z = member.extent.depth == 1 && member.time_points == 1;
            (along_z ? desc.extent.depth : desc.time_points) *= std::ssize(paths);
            files::check_stack(desc);
        });
    }

    void read(PlaneIndex plane, std::byte* pixels)
    {
        const auto number = static_cast<std::size_t>(along_z ? plane.z : plane.time / member.time_points);
        plane.z %= member.extent.depth;
        plane.time %= member.time_points;
        const auto open = [&] {
            OpenFile next = open_member(paths[number], options);
            check_alike(next.source->desc, member);
            check_region(next.source->desc.camera_region);
            return next;
        };
        files::with_path_in_errors("read", paths[number], [&] {
            open_files.with_file(number, paths[number], open,
                                 [&](files::PlaneSource& source) { source.read(plane, pixels); });
        });
    }

    void check_region(const std::string& taken)
    {
        const std::scoped_lock lock(region_mutex);
        if (region.empty())
            region = taken;
        else if (!taken.empty() && taken != region)
            files::unsupported("it was taken with " + taken + ", but another file of its series with " +
                               region + "; to join them all the same, convert them to .npy");
    }

    std::vector<std::string> paths;
    OpenOptions options;
    StackDesc member; ///< Of each file.
    StackDesc desc;
    Storage storage;
    bool along_z = false;
    files::OpenFiles open_files;
    std::mutex region_mutex;
    std::string region; ///< The camera's, of the first file that named one.
};

StackReader::StackReader(std::unique_ptr<State> state) : state_(std::move(state)) {}

StackReader::StackReader(const std::string& utf8_path, const OpenOptions& options)
    : StackReader(series({utf8_path}, options))
{
}

StackReader::StackReader(const std::string& utf8_path, const RawLayout& layout)
    : state_(new State({utf8_path}, {}, &layout))
{
}

StackReader StackReader::series(std::vector<std::string> utf8_paths, const OpenOptions& options)
{
    return StackReader(
        std::make_unique<State>(one_file_of_each_stack(std::move(utf8_paths), options), options, nullptr));
}

StackReader StackReader::without_pixels(StackDesc desc)
{
    return StackReader(std::make_unique<State>(std::move(desc)));
}

StackReader::StackReader(StackReader&&) noexcept = default;
StackReader& StackReader::operator=(StackReader&&) noexcept = default;
StackReader::~StackReader() = default;

const StackDesc& StackReader::desc() const
{
    return state_->desc;
}

const Storage& StackReader::storage() const
{
    return state_->storage;
}

void StackReader::read(const PlaneIndex& plane, std::span<std::byte> pixels) const
{
    if (state_->paths.empty())
        throw Error(Result::invalid_argument, "this stack has no file to read from");
    files::with_path_in_errors("read", state_->paths.front(), [&] {
        const auto check = [](const char* axis, std::int64_t index, std::int64_t length) {
            if (index < 0 || index >= length)
                throw Error(Result::invalid_argument, std::string("it has no ") + axis +
                                                          std::to_string(index) + ", only 0 to " +
                                                          std::to_string(length - 1));
        };
        check("channel ", plane.channel, desc().channels);
        check("slice ", plane.z, desc().extent.depth);
        check("time point ", plane.time, desc().time_points);
        if (pixels.size() < desc().plane_bytes())
            throw Error(Result::invalid_argument, "a plane has " + std::to_string(desc().plane_bytes()) +
                                                      " bytes, but there is room for " +
                                                      std::to_string(pixels.size()));
    });
    state_->read(plane, pixels.data());
}

HostImage StackReader::read(const PlaneIndex& plane) const
{
    HostImage image{desc().format, {desc().extent.width, desc().extent.height}, {}};
    files::with_path_in_errors("read", state_->paths.at(0),
                               [&] { image.pixels.resize(desc().plane_bytes()); });
    read(plane, image.pixels);
    return image;
}

} // namespace kernlight
