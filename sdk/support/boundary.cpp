#include <kernlight/support/boundary.hpp>

#include <algorithm>
#include <atomic>
#include <new>

#ifdef _WIN32
#include <windows.h>
#endif

namespace kernlight::support {

namespace {
std::atomic<IHost*> library_host{nullptr};
}

void set_host(IHost* host) noexcept
{
    library_host = host;
#ifdef _WIN32
    // Its objects outlive the host's hold on this library. Elsewhere the linker's nodelete flag keeps it
    // loaded.
    HMODULE self = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       reinterpret_cast<LPCWSTR>(&library_host), &self);
#endif
}

IHost* host() noexcept
{
    return library_host;
}

Result report_exception() noexcept
{
    const auto report = [](Result code, const char* text) {
        host()->set_error(text);
        return code;
    };
    try {
        throw;
    } catch (const Error& error) {
        return report(error.code(), error.what());
    } catch (const std::bad_alloc&) {
        return report(Result::out_of_memory, "the host is out of memory");
    } catch (const std::exception& error) {
        return report(Result::failed, error.what());
    } catch (...) {
        return report(Result::failed, "a driver threw an exception of unknown type");
    }
}

void refuse(const std::string& text)
{
    throw Error(Result::invalid_argument, text);
}

void check_flags(std::uint32_t flags, std::uint32_t known, const char* what)
{
    if (flags & ~known)
        throw Error(Result::not_supported,
                    std::string(what) +
                        " has flags or reserved bits that this version of Kernlight does not know");
}

std::size_t known_bytes(const void* start, std::size_t known_size, std::size_t alignment, bool is_input)
{
    // No descriptor was ever smaller, so the size of a pointer, given by mistake, is refused.
    constexpr std::uint32_t smallest = 12;
    const std::size_t largest = std::max<std::size_t>(4096, 2 * known_size);
    std::uint32_t size = 0;
    std::memcpy(&size, start, sizeof(size));
    if (size < smallest || size > largest || (size < known_size && size % alignment != 0))
        refuse("a struct's 'size' is " + std::to_string(size) + ": set it to the struct's size in bytes, " +
               std::to_string(known_size));
    const auto* bytes = static_cast<const unsigned char*>(start);
    if (is_input && size > known_size &&
        std::any_of(bytes + known_size, bytes + size, [](unsigned char byte) { return byte != 0; }))
        throw Error(Result::not_supported,
                    "a struct uses fields of a later Kernlight than this one: update it");
    return std::min<std::size_t>(size, known_size);
}

} // namespace kernlight::support
