#include "draft_file.hpp"

#include "draft_name.hpp"
#include "failures.hpp"
#include "system_files.hpp"

#include <kernlight/recorder.hpp>
#include <kernlight/support/paths.hpp>
#include <kernlight/support/text.hpp>

#include <algorithm>
#include <utility>

namespace kernlight::files {

namespace fs = std::filesystem;

namespace {

/// The absolute path of the file that writing to `path` would change, which need not exist yet.
fs::path write_target(fs::path path)
{
    check_regular_or_absent(path); // It also refuses links that run in a circle.
    std::error_code failure;
    path = support::absolute_path(path);
    for (std::error_code absent; !failure && fs::is_symlink(path, absent);)
        path = support::path_from(path.parent_path(), fs::read_symlink(path, failure));
    if (failure)
        fail(failure.message());
    return path;
}

} // namespace

DraftFile::DraftFile(const std::string& utf8_path) : target_(write_target(support::to_path(utf8_path)))
{
    if (const std::string cause = Recorder::why_irreplaceable(support::to_utf8(target_)); !cause.empty())
        fail(cause);
    // The rename would replace even a file that is protected against writing.
    if (std::error_code absent; fs::exists(target_, absent) && !may_write(target_))
        fail_with_errno();
    stream_ = create_unnamed_file(target_.parent_path());
    if (!stream_) {
        fs::path name = draft_name_beside(target_);
        stream_ = create_named_file(name);
        if (!stream_)
            fail_with_errno();
        take_name(std::move(name));
    }
    // A buffer would hide a full disk until `commit`, when other outputs may have their names already.
    std::setvbuf(stream_, nullptr, _IONBF, 0);
}

DraftFile::~DraftFile()
{
    if (stream_)
        std::fclose(stream_);
    if (std::error_code ignored; !draft_name_.empty())
        fs::remove(draft_name_, ignored);
}

void DraftFile::write(std::span<const std::byte> bytes)
{
    check_usable();
    is_flushed_ = false;
    while (!bytes.empty()) {
        const std::size_t count = std::min(bytes.size(), max_transfer_bytes);
        if (std::fwrite(bytes.data(), 1, count, stream_) != count)
            fail_with_errno();
        bytes = bytes.subspan(count);
    }
}

void DraftFile::flush()
{
    check_usable();
    flush_failed_ = !is_flushed_ && !flush_to_disk(stream_);
    if (flush_failed_)
        fail_with_errno();
    is_flushed_ = true;
}

void DraftFile::commit()
{
    // Otherwise a power cut could leave the name on a file whose bytes never arrived.
    flush();
    if (draft_name_.empty()) {
        fs::path name = draft_name_beside(target_);
        if (!link_unnamed_file(stream_, name))
            fail_with_errno();
        take_name(std::move(name));
    }
    if (std::fclose(std::exchange(stream_, nullptr)) != 0)
        fail_with_errno();
    if (const std::error_code failure = support::rename_over(draft_name_, target_))
        fail(failure.message());
    draft_name_.clear();
}

void DraftFile::check_usable() const
{
    if (!stream_ || flush_failed_ || std::ferror(stream_) != 0)
        throw Error(Result::invalid_argument, "its writer has failed or committed already");
}

void DraftFile::take_name(fs::path name)
{
    draft_name_ = std::move(name);
    std::error_code ignored; // Some file systems have no permissions.
    if (const fs::file_status old = fs::status(target_, ignored); fs::exists(old))
        fs::permissions(draft_name_, old.permissions() & fs::perms::all, ignored);
}

} // namespace kernlight::files
