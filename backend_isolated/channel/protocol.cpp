#include "channel/protocol.hpp"

#include <algorithm>

namespace kernlight::isolated {

namespace {

struct FrameHead {
    std::uint32_t call;
    std::uint32_t code;
    std::uint64_t bytes;
    std::uint64_t file;
};

/// The run of the ring at `position`, of at most that many bytes.
std::span<std::byte> ring_run(Control& control, std::uint64_t position, std::uint64_t bytes)
{
    const auto rest = std::span(control.ring).subspan(position % Control::ring_bytes);
    return rest.first(static_cast<std::size_t>(std::min<std::uint64_t>(bytes, rest.size())));
}

} // namespace

void Writer::append(std::span<const std::byte> run)
{
    bytes_.insert(bytes_.end(), run.begin(), run.end());
}

bool send_frame(const Pipe& pipe, std::uint32_t call, std::uint32_t code, std::span<const std::byte> body,
                const File* file)
{
    const FrameHead head{call, code, body.size(), file ? pipe.offer(*file) : 0};
    return pipe.send(std::as_bytes(std::span(&head, 1)), file) && pipe.send(body);
}

std::optional<Frame> receive_frame(const Pipe& pipe)
{
    FrameHead head{};
    File file;
    if (!pipe.receive(std::as_writable_bytes(std::span(&head, 1)), &file))
        return {};
    expect(head.bytes <= max_message_bytes, "a message that is too long");
    Frame frame{head.call, head.code, std::vector<std::byte>(static_cast<std::size_t>(head.bytes)),
                pipe.take(head.file, std::move(file))};
    return pipe.receive(frame.body) ? std::optional(std::move(frame)) : std::nullopt;
}

void write_ring(Control& control, std::uint64_t& position, std::span<const std::byte>& bytes)
{
    const std::uint64_t held = position - control.read.load(std::memory_order_acquire);
    expect(held <= Control::ring_bytes, "an impossible position in the ring");
    const auto run =
        ring_run(control, position, std::min<std::uint64_t>(bytes.size(), Control::ring_bytes - held));
    std::copy_n(bytes.begin(), run.size(), run.begin());
    bytes = bytes.subspan(run.size());
    control.written = position += run.size();
}

void read_ring(Control& control, std::uint64_t& position, std::span<std::byte>& bytes)
{
    const std::uint64_t held = control.written - position;
    expect(held <= Control::ring_bytes, "an impossible position in the ring");
    const auto run = ring_run(control, position, std::min<std::uint64_t>(bytes.size(), held));
    std::ranges::copy(run, bytes.begin());
    bytes = bytes.subspan(run.size());
    control.read.store(position += run.size(), std::memory_order_release);
}

} // namespace kernlight::isolated
