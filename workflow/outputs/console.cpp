#include <kernlight/console.hpp>

#include <csignal>
#include <cstdlib>

#ifdef _WIN32
#include <windows.h>

#include <iostream>
#include <string>
#endif

namespace kernlight {

#ifdef _WIN32

namespace {

/// It keeps nothing, so threads can share it. Each piece that it is given must be whole characters.
class ConsoleWriter final : public std::streambuf {
public:
    explicit ConsoleWriter(HANDLE console) : console_(console) {}

private:
    std::streamsize xsputn(const char* text, std::streamsize count) override
    {
        const int bytes = static_cast<int>(count);
        std::wstring wide(static_cast<std::size_t>(bytes), L'\0');
        const int length = MultiByteToWideChar(CP_UTF8, 0, text, bytes, wide.data(), bytes);
        DWORD written = 0;
        return WriteConsoleW(console_, wide.data(), static_cast<DWORD>(length), &written, nullptr) ? count
                                                                                                   : 0;
    }

    int_type overflow(int_type letter) override
    {
        const char byte = traits_type::to_char_type(letter);
        return letter == traits_type::eof() || xsputn(&byte, 1) == 1 ? 0 : traits_type::eof();
    }

    HANDLE console_;
};

void (*closing_handler)(int) = nullptr;

BOOL WINAPI await_end_if_closed(DWORD event)
{
    if (event != CTRL_CLOSE_EVENT)
        return FALSE;
    closing_handler(SIGBREAK);
    Sleep(INFINITE); // The process is ended as soon as this returns.
    return TRUE;
}

} // namespace

void on_console_closed(void (*handler)(int))
{
    closing_handler = handler;
    SetConsoleCtrlHandler(await_end_if_closed, TRUE);
}

bool use_utf8_console()
{
    AttachConsole(ATTACH_PARENT_PROCESS);
    for (const auto& [stream, which] :
         {std::pair{&std::cout, STD_OUTPUT_HANDLE}, {&std::cerr, STD_ERROR_HANDLE}})
        if (DWORD mode = 0; GetConsoleMode(GetStdHandle(which), &mode))
            stream->rdbuf(new ConsoleWriter(GetStdHandle(which))); // The streams are used until the very end.
    return GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN;
}

#else

void on_console_closed(void (*handler)(int))
{
    if (std::signal(SIGHUP, handler) == SIG_IGN)
        std::signal(SIGHUP, SIG_IGN);
}

bool use_utf8_console()
{
    return true;
}

#endif

void end_at_once(int status)
{
#ifdef _WIN32
    TerminateProcess(GetCurrentProcess(), static_cast<UINT>(status)); // _Exit would still call each DLL.
#endif
    std::_Exit(status);
}

} // namespace kernlight
