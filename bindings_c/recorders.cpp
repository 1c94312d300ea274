// Recording to disk. A recorder is no interface, so its handle holds the device as its object.
#include "devices.hpp"

#include <kernlight/recorder.hpp>

using namespace kernlight;
using namespace kernlight::c;

namespace {

struct RecorderState : State, Recorder {
    RecorderState(const char* path, Format format, const Extent& frame, const RecorderOptions& options,
                  std::uint32_t limit)
        : Recorder(path, format, frame, options), wait_limit_ms(limit), rows(frame.height)
    {
    }

    void on_close() override { finish(wait_limit_ms); }

    std::uint32_t wait_limit_ms;
    std::uint64_t rows;
};

std::shared_ptr<RecorderState> recorder_of(knl_handle recorder)
{
    return std::static_pointer_cast<RecorderState>(find_handle(recorder, "recorder", {Kind::recorder}).state);
}

} // namespace

knl_status knl_recorder_create(knl_handle device, const char* path, int format, int width, int height,
                               int buffers, int flags, knl_handle* recorder)
{
    return guard(__func__, [&] {
        const HandleResult result(recorder, "recorder");
        const FoundDevice found(device ? device : default_device(), "device");
        support::check_flags(static_cast<std::uint32_t>(flags), KNL_RECORD_REPLACE, "'flags'");
        const RecorderOptions options{found, static_cast<std::uint32_t>(natural(buffers, "buffers")),
                                      flags == KNL_RECORD_REPLACE};
        result.put(Kind::recorder, found.device, found,
                   std::make_shared<RecorderState>(&place(path, "path"), static_cast<Format>(format),
                                                   Extent{width, height}, options,
                                                   static_cast<DeviceState&>(*found.state).wait_limit_ms));
    });
}

knl_status knl_recorder_add(knl_handle recorder, const void* data, knl_int64 bytes, knl_int64 offset,
                            knl_int64 row_pitch, double timestamp, int* accepted)
{
    return guard(__func__, [&] {
        put(accepted, 0);
        const auto found = recorder_of(recorder);
        const std::span block(static_cast<const std::byte*>(data), array_bytes(data, bytes, 1, "data"));
        if (natural(offset, "offset") > block.size())
            refuse("'offset' is past the end of the " + std::to_string(bytes) + " bytes");
        std::span frame = block.subspan(static_cast<std::size_t>(offset));
        // With an offset the frame is a part of the block, as in a transfer.
        const auto given = static_cast<std::uint64_t>(row_pitch);
        const std::uint64_t pitch = row_pitch < 0 ? 0 - given : given;
        if (offset > 0 && pitch > 0 && frame.size() / pitch >= found->rows)
            frame = frame.first(static_cast<std::size_t>(pitch * found->rows));
        put(accepted, found->add(frame, timestamp, row_pitch));
    });
}

knl_status knl_recorder_add_image(knl_handle recorder, knl_handle queue, knl_handle image, double timestamp,
                                  int* accepted)
{
    return guard(__func__, [&] {
        put(accepted, 0);
        const auto found = recorder_of(recorder);
        put(accepted, found->add(FoundImage(image, "image"), timestamp, queue_of(queue)));
    });
}

knl_status knl_recorder_counts(knl_handle recorder, knl_int64* written, knl_int64* waiting,
                               knl_int64* dropped)
{
    return guard(__func__, [&] {
        const RecorderCounts counts = recorder_of(recorder)->counts();
        put(written, counts.written);
        put(waiting, counts.waiting);
        put(dropped, counts.dropped);
    });
}

knl_status knl_recorder_finish(knl_handle recorder, int timeout_ms)
{
    return guard(__func__, [&] { recorder_of(recorder)->finish(timeout_of(timeout_ms)); });
}
