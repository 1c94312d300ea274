#include "upload_ring.hpp"

#include <algorithm>

namespace kernlight::workflow {

namespace {

/// So many queued uploads keep the bus busy while the host, or the kernels, are held up for two milliseconds.
constexpr std::uint64_t most_frames_under_way = 16;
/// Half of what a camera's ring has by default.
constexpr std::uint64_t most_bytes_under_way = 128 << 20;
/// The others stay uploads ahead, which go on while the caller waits for a result or shows it.
constexpr std::size_t most_frames_given = 3;

void queue_upload(const CameraFrame& frame, const FrameLayout& layout, const Image& image, const Queue& queue)
{
    image.upload_async(frame.buffer(), queue, {.channels = layout.channels, .row_pitch = layout.row_pitch});
}

} // namespace

UploadRing::UploadRing(const Device& device, const StreamOptions& options)
    : device_(device), uploads_{device.create_queue(), device.create_queue()}, unpacker_(device, options),
      buffers_(options.buffers)
{
}

void UploadRing::restart(const FrameLayout& layout)
{
    for (; has_waiting(); ++given_)
        std::swap(held_[given_].taken, held_[given_].uploaded); // Only its upload still needs its buffer.
    unpacker_.prepare(layout);
    std::uint64_t depth =
        std::clamp<std::uint64_t>(most_bytes_under_way / layout.bytes, 2, most_frames_under_way);
    // The camera keeps at least half of its buffers.
    if (buffers_ > 0)
        depth = std::clamp<std::uint64_t>(buffers_ / 2, 1, depth);
    depth_ = static_cast<std::size_t>(depth);
}

bool UploadRing::make_room(std::uint32_t timeout_ms)
{
    while (given_ > 0) {
        Slot& oldest = held_.front();
        const bool has_room = given_ < most_frames_given && (has_waiting() || !is_full());
        if (has_room && !oldest.taken.done())
            break;
        // Also for one that is done, since only a wait reports the failures of the caller's kernels.
        const Result result = oldest.taken.get()->wait(timeout_ms);
        if (result == Result::timeout)
            return false;
        check(result, oldest.taken.get());
        oldest.frame = {};
        spare_.push_back(std::move(oldest));
        held_.pop_front();
        --given_;
    }
    return true;
}

void UploadRing::add(CameraFrame frame)
{
    if (spare_.empty())
        spare_.push_back({{}, {}, device_.create_event(), device_.create_event()});
    Slot& slot = held_.emplace_back(std::move(spare_.back()));
    spare_.pop_back();
    slot.frame = std::move(frame);
    slot.is_uploaded = false;
}

void UploadRing::fit(Image& image, const ImageDesc& desc) const
{
    if (const ImageInfo now = image ? image.info() : ImageInfo();
        now.format != desc.format || now.extent != desc.extent)
        image = device_.create_image(desc);
}

void UploadRing::upload(Slot& slot)
{
    const FrameLayout layout = slot.frame.layout();
    fit(slot.image, uploaded_desc_of(layout));
    std::swap(uploads_[0], uploads_[1]);
    queue_upload(slot.frame, layout, slot.image, uploads_[0]);
    uploads_[0].signal(slot.uploaded);
    slot.is_uploaded = true;
}

StreamFrame UploadRing::give(const Queue& queue, const CameraStream::ImageFor& image_for)
{
    Slot& slot = held_[given_];
    const FrameLayout layout = slot.frame.layout();
    if (!image_for)
        fit(own_image_, unpacker_.result_of(layout));
    StreamFrame result{image_for ? image_for(unpacker_.result_of(layout)) : own_image_, slot.frame.info()};
    // With no other frame under way there is nothing to overlap with, and the straight way is the quickest.
    if (given_ == 0 && !slot.is_uploaded && unpacker_.is_plain(layout)) {
        queue_upload(slot.frame, layout, result.image, queue);
    } else {
        if (!slot.is_uploaded)
            upload(slot);
        queue.wait_for(slot.uploaded);
        unpacker_.unpack(layout, slot.image, result.image, queue);
    }
    queue.signal(slot.taken);
    ++given_;
    return result;
}

void UploadRing::forget_device_work()
{
    std::deque<Slot> old = std::exchange(held_, {});
    spare_.clear();
    for (std::size_t index = std::exchange(given_, 0); index < old.size(); ++index)
        add(std::move(old[index].frame));
}

} // namespace kernlight::workflow
