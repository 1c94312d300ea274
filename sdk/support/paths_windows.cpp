#include <kernlight/support/paths.hpp>

#include <windows.h>

#include <algorithm>

namespace kernlight::support {

namespace fs = std::filesystem;

namespace {

constexpr DWORD most_path_letters = 32768;

/// The system's own texts are in the user's code page, and its "access denied" hides the usual cause.
class FileFailures final : public std::error_category {
public:
    const char* name() const noexcept override { return "Windows"; }
    std::string message(int error) const override
    {
        switch (error) {
        case ERROR_ACCESS_DENIED:
            return "it is protected, or another program has it open";
        case ERROR_SHARING_VIOLATION:
            return "another program has it open: close it there";
        case ERROR_ALREADY_EXISTS:
            return "a file has that name";
        case ERROR_DISK_FULL:
            return "the disk is full";
        case ERROR_INVALID_NAME:
            return "Windows allows no such name";
        case ERROR_FILENAME_EXCED_RANGE:
            return "the path is too long for Windows";
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND:
        case ERROR_BAD_NETPATH:
        case ERROR_BAD_NET_NAME:
            return "there is no such folder, drive or share";
        default:
            return "Windows error " + std::to_string(error);
        }
    }
};

std::error_code file_failure(DWORD error)
{
    static const FileFailures category;
    return {static_cast<int>(error), category};
}

/// A virus scanner or the search index holds a new file for a moment.
template <class Attempt>
std::error_code with_patience(const Attempt& succeeds)
{
    for (int tries_left = 10; !succeeds(); Sleep(50)) {
        const DWORD error = GetLastError();
        if (--tries_left == 0 || (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION))
            return file_failure(error);
    }
    return {};
}

bool is_on_a_share(const fs::path& path)
{
    return path.native().size() > 2 && path.native().find_first_not_of(L"\\/") == 2;
}

/// `C:` or `\\server\share`, of a path that `absolute_path` gave.
std::wstring volume_of(const fs::path& path)
{
    const std::wstring& text = path.native();
    const std::size_t server_end = is_on_a_share(path) ? std::min(text.find(L'\\', 2), text.size()) : 0;
    return text.substr(0, text.find(L'\\', server_end + 1));
}

bool has_folder_above(const fs::path& absolute)
{
    return absolute.native().size() > volume_of(absolute).size() + 1;
}

/// Empty if it does not exist, or its drive cannot tell.
fs::path final_path(const fs::path& path)
{
    const HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return {};
    std::wstring text(most_path_letters, L'\0');
    text.resize(
        std::min(GetFinalPathNameByHandleW(file, text.data(), most_path_letters, 0), most_path_letters));
    CloseHandle(file);
    constexpr std::wstring_view share = LR"(\\?\UNC\)";
    constexpr std::wstring_view drive = LR"(\\?\)";
    if (text.starts_with(share))
        return LR"(\\)" + text.substr(share.size());
    return text.starts_with(drive) ? text.substr(drive.size()) : text;
}

} // namespace

bool is_absolute_path(const fs::path& path)
{
    return is_on_a_share(path) || path.is_absolute();
}

fs::path absolute_path(const fs::path& path)
{
    std::wstring text(most_path_letters, L'\0');
    const DWORD length = GetFullPathNameW(path.c_str(), most_path_letters, text.data(), nullptr);
    return length == 0 || length >= most_path_letters ? path : fs::path(text.substr(0, length));
}

fs::path real_path(const fs::path& path)
{
    fs::path absolute = absolute_path(path);
    for (fs::path start = absolute; !start.empty(); start = start.parent_path()) {
        if (const fs::path real = final_path(start); !real.empty()) {
            const std::size_t rest = absolute.native().find_first_not_of(L'\\', start.native().size());
            return rest == std::wstring::npos ? real : real / absolute.native().substr(rest);
        }
        if (!has_folder_above(start))
            break;
    }
    return absolute;
}

fs::path comparable_path(const fs::path& path)
{
    std::wstring text = path.native();
    const int length = static_cast<int>(text.size());
    LCMapStringW(LOCALE_INVARIANT, LCMAP_LOWERCASE, path.c_str(), length, text.data(), length);
    return text;
}

fs::path path_from(const fs::path& folder, const fs::path& path)
{
    return is_absolute_path(path) ? path : folder / path;
}

fs::path path_between(const fs::path& folder, const fs::path& target)
{
    return volume_of(folder) == volume_of(target) ? target.lexically_proximate(folder) : target;
}

bool is_folder(const fs::path& path)
{
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

std::error_code make_folders(const fs::path& folder)
{
    const fs::path absolute = absolute_path(folder);
    if (is_folder(absolute))
        return {};
    if (!has_folder_above(absolute))
        return file_failure(ERROR_PATH_NOT_FOUND);
    if (const std::error_code failure = make_folders(absolute.parent_path()))
        return failure;
    const DWORD error = CreateDirectoryW(absolute.c_str(), nullptr) ? 0 : GetLastError();
    return error == 0 || is_folder(absolute) ? std::error_code() : file_failure(error);
}

std::error_code rename_over(const fs::path& from, const fs::path& to)
{
    return with_patience([&] { return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING); });
}

std::error_code obstacle_to_renaming(const fs::path& file)
{
    return with_patience([&] {
        const HANDLE handle =
            CreateFileW(file.c_str(), DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                        OPEN_EXISTING, 0, nullptr);
        return handle != INVALID_HANDLE_VALUE && CloseHandle(handle);
    });
}

std::int64_t write_time(const fs::path& file)
{
    WIN32_FILE_ATTRIBUTE_DATA facts{};
    GetFileAttributesExW(file.c_str(), GetFileExInfoStandard, &facts);
    return std::int64_t{facts.ftLastWriteTime.dwHighDateTime} << 32 | facts.ftLastWriteTime.dwLowDateTime;
}

double unix_write_time(const fs::path& file)
{
    constexpr std::int64_t ticks_per_second = 10'000'000;
    constexpr std::int64_t seconds_from_1601_to_1970 = 11'644'473'600;
    return static_cast<double>(write_time(file) - seconds_from_1601_to_1970 * ticks_per_second) /
           ticks_per_second;
}

} // namespace kernlight::support
