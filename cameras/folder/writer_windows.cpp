#include "writer.hpp"

#include <windows.h>

namespace kernlight::cameras {

/// An open that does not share writing fails while anyone writes, also on another computer.
Writer writer_of(const std::filesystem::path& file)
{
    const HANDLE handle = CreateFileW(file.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                      nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION ? Writer::present : Writer::unknown;
    CloseHandle(handle);
    return Writer::none;
}

} // namespace kernlight::cameras
