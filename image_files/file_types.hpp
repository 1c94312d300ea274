// The types of image file. Their functions throw Error with the cause alone; callers add the file's name.
#pragma once

#include <kernlight/image_files.hpp>

class QFile;
class QIODevice;

namespace kernlight::files {

struct FileType {
    std::string name;
    std::vector<std::string> extensions;      ///< In lower case.
    std::vector<std::string_view> signatures; ///< What such a file starts with.
    HostImage (*read)(QFile& file);
    void (*write)(QIODevice& file, const HostImage& image); ///< Null if it is only read.
    std::vector<Format> formats;                            ///< That it holds; empty: all.
    bool holds_stacks;
};

/// The type that an open file's first bytes announce.
const FileType& type_to_read(QFile& file);
/// The type that the extension names, if it holds such an image.
const FileType& type_to_write(const std::string& path, Format format, const Extent& extent);

HostImage read_tiff(QFile& file);
HostImage read_png(QFile& file);
HostImage read_bmp(QFile& file);
HostImage read_jpeg(QFile& file);
HostImage read_npy(QFile& file);

void write_tiff(QIODevice& file, const HostImage& image);
void write_png(QIODevice& file, const HostImage& image);
void write_bmp(QIODevice& file, const HostImage& image);
void write_npy(QIODevice& file, const HostImage& image);

/// Throws Result::file_error.
[[noreturn]] void fail(const std::string& cause);
/// Throws Result::not_supported.
[[noreturn]] void unsupported(const std::string& cause);
/// Writes all the bytes, or fails with the system's cause.
void write_bytes(QIODevice& file, const void* data, std::size_t count);

} // namespace kernlight::files
