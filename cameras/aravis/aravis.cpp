// GigE Vision and USB3 Vision cameras, through Aravis 0.8.
#include "nodes.hpp"
#include "transports.hpp"

#include <algorithm>
#include <map>

namespace kernlight::cameras {

namespace {

using namespace camera_kit;

const char* cause_of(ArvBufferStatus status)
{
    switch (status) {
    case ARV_BUFFER_STATUS_TIMEOUT:
    case ARV_BUFFER_STATUS_MISSING_PACKETS:
    case ARV_BUFFER_STATUS_WRONG_PACKET_ID:
        return "packets were lost: check the cable, or lower the frame rate";
    case ARV_BUFFER_STATUS_SIZE_MISMATCH:
        return "it had another size than the camera announced";
    default:
        return "its transfer broke off";
    }
}

class AravisCamera final : public Driver {
public:
    static std::vector<CameraInfo> list(CameraSearch search) { return find_devices(search); }

    explicit AravisCamera(const std::string& address) : device_(open_device_at(address))
    {
        g_signal_connect(device_.get(), "control-lost", G_CALLBACK(note_loss), &is_gone_);
        const std::string serial = optional_text("DeviceSerialNumber");
        identify(optional_text("DeviceVendorName"), optional_text("DeviceModelName"),
                 serial.empty() ? optional_text("DeviceID") : serial);
        for (const NodeFeature& each : features_of(device_.get())) {
            add(each.category, each.feature);
            nodes_[each.feature.info.name] = each.node;
        }
    }

private:
    static void note_loss(ArvDevice* /*device*/, std::atomic<bool>* is_gone) { *is_gone = true; }

    void check_present() const
    {
        if (is_gone_)
            throw Error(Result::unavailable,
                        "the camera has vanished: check its cable and its power, and open it again");
    }
    /// Empty if the camera lacks it.
    std::string optional_text(const char* name) const
    {
        return text_or_empty(arv_device_get_string_feature_value(device_.get(), name, nullptr));
    }
    gint64 integer(const char* name) const
    {
        return call(arv_device_get_integer_feature_value, device_.get(), name);
    }
    /// The camera then locks what would change its frames. One that lacks this needs none.
    void lock_parameters(bool locks) const
    {
        arv_device_set_integer_feature_value(device_.get(), "TLParamsLocked", locks, nullptr);
    }

    void read(FeatureInfo& feature) override
    {
        check_present();
        read_node(nodes_.at(feature.name), feature);
    }
    void write(const FeatureInfo& feature) override { write_node(nodes_.at(feature.name), feature); }

    FrameLayout layout() override
    {
        check_present();
        FrameLayout given = frame_layout(optional_text("PixelFormat"), integer("Width"), integer("Height"));
        given.bytes = static_cast<std::uint64_t>(integer("PayloadSize"));
        return given;
    }

    void begin(const FrameLayout& complete) override
    {
        layout_ = complete;
        pixel_format_ = static_cast<ArvPixelFormat>(integer("PixelFormat"));
        const std::string mode = optional_text("AcquisitionMode");
        frames_left_ = mode == "SingleFrame"  ? 1
                       : mode == "MultiFrame" ? integer("AcquisitionFrameCount")
                                              : -1;
        stream_.reset(call(arv_device_create_stream, device_.get(), nullptr, nullptr));
        if (!stream_)
            throw Error(Result::failed, "Aravis cannot make a stream for the camera");
        try {
            for (std::uint32_t buffer = 0; buffer < buffers().size(); ++buffer)
                freed(buffer);
            lock_parameters(true);
            call(arv_device_execute_command, device_.get(), "AcquisitionStart");
        } catch (...) {
            stream_.reset();
            lock_parameters(false);
            throw;
        }
    }

    /// A new ArvBuffer each time, so that none can come back with the status of its last frame.
    void freed(std::uint32_t buffer) override
    {
        arv_stream_push_buffer(stream_.get(), arv_buffer_new(buffer_bytes(), buffers()[buffer]));
    }

    void end() override
    {
        // Its end joins the thread that fills the buffers, also if the camera does not answer.
        const Owned<ArvStream> stream = std::move(stream_);
        check_present();
        call(arv_device_execute_command, device_.get(), "AcquisitionStop");
        lock_parameters(false);
    }

    void next(std::uint32_t timeout_ms, DriverFrame& frame) override
    {
        check_present();
        if (frames_left_ == 0) {
            frame.outcome = FrameOutcome::ended;
            return;
        }
        const Owned<ArvBuffer> buffer(
            arv_stream_timeout_pop_buffer(stream_.get(), guint64{timeout_ms} * 1000));
        if (!buffer)
            return;
        frames_left_ -= frames_left_ > 0;
        frame.buffer = static_cast<std::uint32_t>(
            std::ranges::find(buffers(), arv_buffer_get_data(buffer.get(), nullptr)) - buffers().begin());
        const char* const problem =
            make_whole(buffer.get(), static_cast<std::byte*>(buffers()[frame.buffer]));
        frame.outcome = problem ? FrameOutcome::incomplete : FrameOutcome::whole;
        put(frame.problem, text_or_empty(problem));
        frame.number = arv_buffer_get_frame_id(buffer.get());
        frame.timestamp_ns = static_cast<std::int64_t>(arv_buffer_get_timestamp(buffer.get()));
        // A number past it shows that the camera counts in 64 bits.
        frame.number_period = ARV_IS_GV_DEVICE(device_.get()) ? 65535 : 0;
    }

    /// Gives what is wrong with the frame, or null. Only a frame tells whether its rows are padded.
    const char* make_whole(ArvBuffer* buffer, std::byte* pixels) const
    {
        if (const ArvBufferStatus status = arv_buffer_get_status(buffer); status != ARV_BUFFER_STATUS_SUCCESS)
            return cause_of(status);
        const ArvBufferPayloadType payload = arv_buffer_get_payload_type(buffer);
        if (payload != ARV_BUFFER_PAYLOAD_TYPE_IMAGE &&
            payload != ARV_BUFFER_PAYLOAD_TYPE_EXTENDED_CHUNK_DATA)
            return "it was not a plain image: turn the camera's compression, chunks or multiple parts off";
        if (arv_buffer_get_image_pixel_format(buffer) != pixel_format_ ||
            arv_buffer_get_image_width(buffer) != layout_.width ||
            arv_buffer_get_image_height(buffer) != layout_.height)
            return "its size or pixel format was not that of the start: stop the camera, and start it again";
        gint padding = 0;
        arv_buffer_get_image_padding(buffer, &padding, nullptr);
        if (padding != 0 && layout_.row_pitch == 0)
            return "its packed rows were padded: make Width a multiple of 4";
        std::size_t received = 0;
        arv_buffer_get_data(buffer, &received);
        if (std::min(received, buffer_bytes()) <
            layout_.bytes + static_cast<std::uint64_t>(padding * (layout_.height - 1)))
            return "it had too few bytes";
        for (std::int64_t row = 1; padding != 0 && row < layout_.height; ++row)
            std::memmove(pixels + row * layout_.row_pitch, pixels + row * (layout_.row_pitch + padding),
                         static_cast<std::size_t>(layout_.row_pitch));
        return nullptr;
    }

    std::atomic<bool> is_gone_{false}; ///< It outlives the device, whose threads set it.
    Owned<ArvDevice> device_;
    std::map<std::string, ArvGcFeatureNode*> nodes_;
    Owned<ArvStream> stream_;
    FrameLayout layout_;
    ArvPixelFormat pixel_format_ = 0;
    gint64 frames_left_ = -1; ///< Or no end.
};

} // namespace

} // namespace kernlight::cameras

KERNLIGHT_CAMERA_PLUG_IN(kernlight::cameras::AravisCamera)
