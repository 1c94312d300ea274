// libtiff on a Qt device, with its messages kept instead of printed.
#pragma once

#include <tiffio.h>

#include <memory>
#include <string>

class QIODevice;

namespace kernlight::files {

class TiffStream {
public:
    /// `mode` is TIFFOpen's. The device must outlive the stream.
    TiffStream(QIODevice& device, const char* mode);
    TiffStream(const TiffStream&) = delete;
    TiffStream& operator=(const TiffStream&) = delete;

    TIFF* get() const { return tiff_.get(); }

    /// A field of the current page that is one value, or `absent`.
    template <class T>
    T field(std::uint32_t tag, T absent = {}) const
    {
        TIFFGetField(get(), tag, &absent);
        return absent;
    }

    /// Fails with libtiff's own cause unless `succeeded`.
    void check(bool succeeded) const;
    /// Whether libtiff has reported an error since `forget_errors`. Some decoders do, and carry on.
    bool has_error() const { return !error_.empty(); }
    void forget_errors() { error_.clear(); }

private:
    std::string error_;
    std::unique_ptr<TIFF, decltype(&TIFFCleanup)> tiff_{nullptr, &TIFFCleanup};
};

} // namespace kernlight::files
