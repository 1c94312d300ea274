#include "file_types.hpp"

#include <kernlight/support/text.hpp>

#include <QFile>
#include <QFileInfo>

#include <algorithm>

namespace kernlight::files {

using namespace std::string_view_literals;

namespace {

const std::vector<FileType>& all_types()
{
    using enum Format;
    static const std::vector<FileType> types{
        {"TIFF",
         {"tif", "tiff"},
         {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
         read_tiff,
         write_tiff,
         {},
         true},
        {"PNG", {"png"}, {"\x89PNG"}, read_png, write_png, {r8, r16, rgba8, rgba16}, false},
        {"BMP", {"bmp"}, {"BM"}, read_bmp, write_bmp, {r8, rgba8}, false},
        {"JPEG", {"jpg", "jpeg"}, {"\xFF\xD8"}, read_jpeg, nullptr, {}, false},
        {"NPY", {"npy"}, {"\x93NUMPY"}, read_npy, write_npy, {}, true},
    };
    return types;
}

} // namespace

const FileType& type_to_read(QFile& file)
{
    const std::string start = file.peek(8).toStdString();
    if (start.empty())
        fail("the file is empty");
    for (const FileType& type : all_types())
        if (std::ranges::any_of(type.signatures,
                                [&](auto signature) { return start.starts_with(signature); }))
            return type;
    unsupported("it is none of " + support::joined(all_types(), &FileType::name));
}

const FileType& type_to_write(const std::string& path, Format format, const Extent& extent)
{
    const std::string extension = QFileInfo(QString::fromStdString(path)).suffix().toLower().toStdString();
    const auto type = std::ranges::find_if(
        all_types(), [&](const FileType& entry) { return std::ranges::count(entry.extensions, extension); });
    if (type == all_types().end())
        unsupported("the name must end in .tif, .tiff, .png, .bmp or .npy");

    const std::string cure = "; write .tif or .npy";
    if (!type->write)
        unsupported(type->name + " would change the values" + cure);
    if (!type->formats.empty() && !std::ranges::count(type->formats, format))
        unsupported(type->name + " cannot hold " + traits(format).name + " values, only " +
                    support::joined(type->formats, [](Format held) { return traits(held).name; }) + cure);
    if (extent.depth > 1 && !type->holds_stacks)
        unsupported(type->name + " cannot hold a stack of " + std::to_string(extent.depth) + " slices" +
                    cure);
    return *type;
}

void fail(const std::string& cause)
{
    throw Error(Result::file_error, cause);
}

void unsupported(const std::string& cause)
{
    throw Error(Result::not_supported, cause);
}

void write_bytes(QIODevice& file, const void* data, std::size_t count)
{
    const auto length = static_cast<qint64>(count);
    if (file.write(static_cast<const char*>(data), length) != length)
        fail(file.errorString().toStdString());
}

} // namespace kernlight::files
