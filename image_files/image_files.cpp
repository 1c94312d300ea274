#include "file_types.hpp"

#include <kernlight/support/extents.hpp>
#include <kernlight/support/text.hpp>

#include <QFileInfo>
#include <QSaveFile>

namespace kernlight {

namespace {

/// Runs `body`, and puts "cannot VERB 'PATH': " before the text of its failure.
template <class Body>
auto naming(const char* verb, const std::string& path, const Body& body)
{
    const auto named = [&](Result code, const char* cause) {
        return Error(code, std::string("cannot ") + verb + " " + support::in_quotes(path) + ": " + cause);
    };
    try {
        return body();
    } catch (const Error& error) {
        throw named(error.code(), error.what());
    } catch (const std::bad_alloc&) {
        throw named(Result::out_of_memory, "there is not enough memory for the image");
    }
}

template <class File>
std::unique_ptr<File> open_file(const std::string& path, QIODevice::OpenMode mode)
{
    // Reading a pipe could block for ever, and saving would put a file in a device's place.
    const QFileInfo entry(QString::fromStdString(path));
    if (entry.exists() && !entry.isFile())
        files::fail(entry.isDir() ? "it is a folder" : "it is not a regular file");
    auto file = std::make_unique<File>(entry.filePath());
    if (!file->open(mode | QIODevice::Unbuffered))
        files::fail(file->errorString().toStdString());
    return file;
}

void check_pixels(const HostImage& image)
{
    const ImageDesc given{.format = image.format, .extent = image.extent};
    const std::uint64_t bytes = support::byte_count(support::checked_desc(&given));
    if (image.pixels.size() != bytes)
        throw Error(Result::invalid_argument, "a " + support::describe(given) + " image has " +
                                                  std::to_string(bytes) + " bytes, but " +
                                                  std::to_string(image.pixels.size()) + " were given");
}

} // namespace

HostImage read_image(const std::string& utf8_path)
{
    return naming("read", utf8_path, [&] {
        const auto file = open_file<QFile>(utf8_path, QIODevice::ReadOnly);
        return files::type_to_read(*file).read(*file);
    });
}

void write_image(const std::string& utf8_path, const HostImage& image)
{
    PendingFile(utf8_path, image).commit();
}

void check_writable(const std::string& utf8_path, Format format, const Extent& extent)
{
    naming("write", utf8_path, [&] { files::type_to_write(utf8_path, format, extent); });
}

PendingFile::PendingFile(std::string utf8_path, const HostImage& image) : path_(std::move(utf8_path))
{
    naming("write", path_, [&] {
        check_pixels(image);
        const files::FileType& type = files::type_to_write(path_, image.format, image.extent);
        file_ = open_file<QSaveFile>(path_, QIODevice::WriteOnly);
        type.write(*file_, image);
    });
}

PendingFile::PendingFile(std::string utf8_path, const Measurements& table) : path_(std::move(utf8_path))
{
    naming("write", path_, [&] {
        const std::string text = to_csv(table);
        file_ = open_file<QSaveFile>(path_, QIODevice::WriteOnly);
        files::write_bytes(*file_, text.data(), text.size());
    });
}

PendingFile::PendingFile(PendingFile&&) noexcept = default;
PendingFile::~PendingFile() = default;

void PendingFile::commit()
{
    naming("write", path_, [&] {
        if (!file_->commit())
            files::fail(file_->errorString().toStdString());
    });
}

} // namespace kernlight
