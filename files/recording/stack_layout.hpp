// The types of file that a recording can be. Each is a header of a fixed size that counts the frames, and
// then the frames in one run.
#pragma once

#include <kernlight/kernlight.hpp>

#include <filesystem>
#include <functional>
#include <memory>

namespace kernlight::files {

struct StackLayout {
    virtual ~StackLayout() = default;
    virtual std::string header(std::uint64_t frames) = 0;
    /// Gives `append` what may follow the last frame, and returns the header that refers to it.
    virtual std::string write_trailer(std::uint64_t frames,
                                      const std::function<void(std::string_view)>& /*append*/)
    {
        return header(frames);
    }
};

/// By the extension. Throws Error with the cause alone.
std::unique_ptr<StackLayout> stack_layout_for(const std::filesystem::path& path, const ImageDesc& frame,
                                              const std::string& camera_region);

/// Whether a recorder wrote this TIFF. A converted copy does not keep the mark.
bool is_recorded_tiff(const std::filesystem::path& path);

/// Whether the text is in the file's first `bytes`. False if the file cannot be read.
bool has_near_start(const std::filesystem::path& path, std::string_view text, std::size_t bytes = 1024);

} // namespace kernlight::files
