#include "file_types.hpp"

#include <kernlight/support/extents.hpp>
#include <kernlight/support/text.hpp>

#include <QFileInfo>
#include <QSaveFile>

#include <algorithm>

namespace kernlight::files {

using namespace std::string_view_literals;

namespace {

struct FileType {
    std::string name;
    std::vector<std::string> extensions;      ///< In lower case.
    std::vector<std::string_view> signatures; ///< What such a file starts with.
    std::unique_ptr<Source> (*open)(QFile& file);
    SinkMaker* sink;             ///< Null if it is only read.
    std::vector<Format> formats; ///< Those of a type that holds one plane. Others hold stacks of any format.
};

const std::vector<FileType>& all_file_types()
{
    using enum Format;
    static const std::vector<FileType> types{
        {"TIFF", {"tif", "tiff"}, {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, open_tiff, tiff_sink, {}},
        {"PNG", {"png"}, {"\x89PNG"}, open_png, png_sink, {r8, r16, rgba8, rgba16}},
        {"BMP", {"bmp"}, {"BM"}, open_bmp, bmp_sink, {r8, rgba8}},
        {"JPEG", {"jpg", "jpeg"}, {"\xFF\xD8\xFF"}, open_jpeg, nullptr, {}},
        {"NPY", {"npy"}, {"\x93NUMPY"}, open_npy, npy_sink, {}},
    };
    return types;
}

template <class File>
std::unique_ptr<File> open_file(const std::string& path, QIODevice::OpenMode mode)
{
    // Reading a pipe could block for ever, and saving would put a file in a device's place.
    const QFileInfo entry(QString::fromStdString(path));
    if (entry.exists() && !entry.isFile())
        fail(entry.isDir() ? "it is a folder" : "it is not a regular file");
    auto file = std::make_unique<File>(entry.filePath());
    if (!file->open(mode))
        fail(file->errorString().toStdString());
    return file;
}

} // namespace

std::unique_ptr<Source> open_source(QFile& file)
{
    const std::string start = file.peek(8).toStdString();
    if (start.empty())
        fail("the file is empty");
    for (const FileType& type : all_file_types())
        if (std::ranges::any_of(type.signatures, [&](auto first) { return start.starts_with(first); }))
            return type.open(file);
    unsupported("it is none of " + support::joined(all_file_types(), &FileType::name) +
                "; a raw file needs its size and format given");
}

SinkMaker& sink_for(const std::string& path, const StackDesc& desc)
{
    check_stack(desc);
    const std::string extension = QFileInfo(QString::fromStdString(path)).suffix().toLower().toStdString();
    const auto type = std::ranges::find_if(all_file_types(), [&](const FileType& entry) {
        return std::ranges::count(entry.extensions, extension);
    });
    if (type == all_file_types().end())
        unsupported("the name must end in .tif, .tiff, .png, .bmp or .npy");

    const std::string cure = "; write .tif or .npy";
    if (!type->sink)
        unsupported(type->name + " would change the values" + cure);
    if (!type->formats.empty() && !std::ranges::count(type->formats, desc.format))
        unsupported(type->name + " cannot hold " + traits(desc.format).name + " values, only " +
                    support::joined(type->formats, [](Format held) { return traits(held).name; }) + cure);
    if (!type->formats.empty() && desc.planes() > 1)
        unsupported(type->name + " cannot hold a stack of " + std::to_string(desc.planes()) +
                    (desc.planes() == desc.extent.depth ? " slices" : " planes") + cure);
    if (type->sink == npy_sink)
        check_npy_channels(desc);
    return *type->sink;
}

void check_stack(const StackDesc& desc)
{
    const ImageDesc volume{.format = desc.format, .extent = desc.extent};
    const auto volume_bytes = static_cast<double>(support::byte_count(support::checked_desc(&volume)));
    if (desc.channels < 1 || desc.time_points < 1)
        throw Error(Result::invalid_argument, "a stack has at least one channel and one time point");
    if (volume_bytes * static_cast<double>(desc.channels) * static_cast<double>(desc.time_points) >= 0x1p62)
        past_limit("a stack of " + describe(desc) + " is too large: its size in bytes overflows");
    if (!desc.channel_names.empty() && std::ssize(desc.channel_names) != desc.channels)
        throw Error(Result::invalid_argument, std::to_string(desc.channel_names.size()) +
                                                  " channel names were given for " + describe(desc));
}

std::string describe(const StackDesc& desc)
{
    const auto axis = [](std::int64_t length, const char* name) {
        return length == 1 ? "" : ", " + std::to_string(length) + name;
    };
    return support::describe({.format = desc.format, .extent = desc.extent}) +
           axis(desc.channels, " channels") + axis(desc.time_points, " time points");
}

std::unique_ptr<QFile> open_to_read(const std::string& path)
{
    return open_file<QFile>(path, QIODevice::ReadOnly);
}

std::unique_ptr<QSaveFile> open_to_save(const std::string& path)
{
    // A buffer would keep a full disk secret until `commit`, when other outputs may have their names already.
    return open_file<QSaveFile>(path, QIODevice::WriteOnly | QIODevice::Unbuffered);
}

void read_bytes(QIODevice& file, std::uint64_t offset, void* data, std::size_t count)
{
    const auto position = static_cast<qint64>(offset);
    const auto length = static_cast<qint64>(count);
    const qint64 given =
        position >= 0 && file.seek(position) ? file.read(static_cast<char*>(data), length) : 0;
    if (given != length)
        fail(given < 0 ? file.errorString().toStdString() : "the file is cut short");
}

void write_bytes(QIODevice& file, const void* data, std::size_t count)
{
    // A write that fills the disk takes a part, and only the next one tells why.
    for (std::size_t done = 0; done < count;) {
        const qint64 taken =
            file.write(static_cast<const char*>(data) + done, static_cast<qint64>(count - done));
        if (taken <= 0)
            fail(file.errorString().toStdString());
        done += static_cast<std::size_t>(taken);
    }
}

void commit(QSaveFile& file)
{
    if (!file.commit())
        fail(file.errorString().toStdString());
}

} // namespace kernlight::files
