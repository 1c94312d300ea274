// Writing a file so that no reader, crash or full disk finds half of it.
#pragma once

#include <cstdio>
#include <filesystem>
#include <span>
#include <string>

namespace kernlight::files {

/// Where an encoder's bytes go, in order.
class ByteOutput {
public:
    virtual ~ByteOutput() = default;
    /// Writes all the bytes, or fails with the system's cause. Nothing is buffered, so give large pieces.
    virtual void write(std::span<const std::byte> bytes) = 0;
    void write_text(std::string_view bytes) { write(std::as_bytes(std::span(bytes))); }
};

/// A new file that takes the place of the one at a path when it is committed, and is otherwise removed.
/// If the path is a symbolic link, the file that it points to is replaced.
class DraftFile final : public ByteOutput {
public:
    /// Refuses to replace a recording, its times, or a file that the user may not write.
    explicit DraftFile(const std::string& utf8_path);
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    ~DraftFile() override;

    void write(std::span<const std::byte> bytes) override;
    /// Waits until the bytes are on the disk, so that `commit` need not.
    void flush();
    /// The new file gets the permissions of the one that it replaces. It fails after a failed write.
    void commit();

private:
    void check_usable() const;
    void take_name(std::filesystem::path name);

    std::filesystem::path target_;
    std::filesystem::path draft_name_; ///< Empty while the draft has no name, and after the commit.
    std::FILE* stream_ = nullptr;
    bool is_flushed_ = false;
    bool flush_failed_ = false; ///< The system tells of lost bytes only once.
};

} // namespace kernlight::files
