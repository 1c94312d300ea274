#include "writer.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace kernlight::cameras {

namespace {

/// There a lease knows nothing of other computers' programs, or is refused for other reasons.
bool is_shared_over_network(int descriptor)
{
    // NFS, three kinds of SMB, FUSE, 9P, Ceph, Lustre and GPFS.
    constexpr std::uint32_t kinds[] = {0x6969,     0x517B,     0xFF534D42, 0xFE534D42, 0x65735546,
                                       0x01021997, 0x00C36400, 0x0BD00BD0, 0x47504653};
    struct statfs facts {};
    return fstatfs(descriptor, &facts) != 0 ||
           std::ranges::count(kinds, static_cast<std::uint32_t>(facts.f_type)) != 0;
}

} // namespace

/// Linux refuses a read lease on a file that is open, or mapped, for writing. Only its owner may ask for one.
Writer writer_of(const std::filesystem::path& file)
{
    const int descriptor = open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return Writer::unknown;
    Writer writer = Writer::unknown;
    // A writer that opens the file just now causes a signal. SIGIO would end the host; this one is ignored.
    if (!is_shared_over_network(descriptor) && fcntl(descriptor, F_SETSIG, SIGURG) == 0) {
        if (fcntl(descriptor, F_SETLEASE, F_RDLCK) == 0) {
            fcntl(descriptor, F_SETLEASE, F_UNLCK);
            writer = Writer::none;
        } else if (errno == EAGAIN) {
            writer = Writer::present;
        }
    }
    close(descriptor);
    return writer;
}

} // namespace kernlight::cameras
