// The camera `folder:PATH`; docs/camera-sources.md tells when a file counts as finished.
#include "../file_frames.hpp"
#include "watched_files.hpp"

#include <kernlight/support/text.hpp>

#include <algorithm>

namespace kernlight::cameras {

namespace {

using namespace camera_kit;
using enum FeatureType;
using support::in_quotes;

/// The settle time counts so many times where the system cannot tell whether a file is open.
constexpr int blind_settling = 8;
constexpr char not_whole_yet[] = "is not whole yet: ";

/// Each file of an OME-TIFF set would give the whole set, or miss the files that are yet to come.
StackReader open_alone(const std::string& path)
{
    try {
        if (StackReader reader(path); reader.storage().files == 1)
            return reader;
    } catch (const Error&) {
        if (path.find(".ome.") == path.npos)
            throw;
    }
    return StackReader(path, OpenOptions{.as_stored = true});
}

bool pixels_end_in_zeros(const StackReader& reader)
{
    const std::vector<std::byte> last = reader.read(reader.desc().plane(reader.desc().planes() - 1)).pixels;
    return std::ranges::all_of(std::span(last).last(std::min(last.size(), unwritten_bytes)),
                               [](std::byte each) { return each == std::byte{}; });
}

std::string shape_of(const FrameLayout& layout)
{
    return to_string(Extent{layout.width, layout.height}) + " " + layout.pixel_format;
}

class Folder final : public Driver {
public:
    static std::vector<CameraInfo> list(CameraSearch /*search*/) { return {}; }

    explicit Folder(const std::string& address) : files_(address)
    {
        identify("Kernlight", "Files of another program", {}, CameraInfo::waits);
        for (const Feature& feature : layout_features())
            add("ImageFormatControl", feature);
        const char* const group = "AcquisitionControl";
        add(group, Feature(choice, "FolderExisting", "What becomes of the files that are there already")
                       .text("Read", "Read|Skip")
                       .needs_stop());
        add(group, Feature(real, "FolderSettleTime", "How long a file must stay unchanged before it is read")
                       .number(0.25, 0, 3600, "s"));
        add(group, Feature(real, "FolderPatience", "The same for a file that seems unfinished")
                       .number(5, 0, 86400, "s"));
    }

private:
    /// The file whose planes are being handed out.
    struct Open {
        std::string path;
        support::SizeAndTime stamp;
        StackReader reader;
        std::int64_t plane = 0;
    };

    static std::string channels_problem(const Open& open)
    {
        return in_quotes(open.path) + " has " + std::to_string(open.reader.desc().channels) +
               " channels, but a camera has one: have each saved to a file of its own";
    }

    void read(FeatureInfo& feature) override { read_layout_feature(layout_, region_, feature); }

    void write(const FeatureInfo& feature) override
    {
        if (feature.type == choice)
            forget(std::string_view(feature.text) == "Skip");
    }

    void end() override { forget(text("FolderExisting") == "Skip"); }

    void forget(bool skip)
    {
        open_.reset();
        unfit_.clear();
        first_time_.reset();
        files_.reset(skip);
    }

    FrameLayout layout() override
    {
        look();
        if (!open_)
            throw Error(Result::timeout, "timeout: the folder has no frame yet: " + awaited_ +
                                             (unfit_.empty() ? "" : "; " + unfit_.back()));
        if (open_->reader.desc().channels > 1)
            throw Error(Result::not_supported, channels_problem(*open_));
        region_ = open_->reader.desc().camera_region;
        return layout_ = layout_of(open_->reader.desc());
    }

    /// Opens the next file, if it is finished.
    void look()
    {
        files_.scan(Seconds(number("FolderSettleTime")));
        while (const std::optional<std::string> path = files_.take_loss())
            unfit_.push_back(in_quotes(*path) + " was deleted or overwritten before it was read");
        if (open_ && !files_.if_unchanged(open_->path, open_->stamp))
            open_.reset();
        auto* const first = files_.first_unread();
        const std::string cause = first && !open_ ? try_to_open(first->first, first->second) : "";
        awaited_ = cause.empty() ? "it waits for a new file"
                                 : "it waits for " + in_quotes(first->first) + ", which " + cause;
    }

    bool is_patient_with(const WatchedFiles::File& file) const
    {
        return WatchedFiles::Clock::now() - file.unchanged_since < Seconds(number("FolderPatience"));
    }

    /// Gives why it has to wait, or nothing.
    std::string try_to_open(const std::string& path, WatchedFiles::File& file)
    {
        const Seconds unchanged = WatchedFiles::Clock::now() - file.unchanged_since;
        if (file.writer == Writer::present)
            return "another program has open for writing";
        if (!file.writer || !files_.if_unchanged(path, file.stamp) ||
            (file.writer == Writer::unknown &&
             unchanged.count() < blind_settling * number("FolderSettleTime")))
            return "has just been written to";
        const bool is_patient = is_patient_with(file);
        if (is_patient && !file.doubt.empty())
            return file.doubt;
        try {
            StackReader reader = open_alone(path);
            const StackDesc& desc = reader.desc();
            // A compressed file is not filled in later.
            const bool is_plain = file.stamp.bytes >= desc.plane_bytes() * desc.planes();
            if (is_patient && (file.ends_in_zeros || (is_plain && pixels_end_in_zeros(reader))))
                return file.doubt = "ends in zeros, and so may not be filled in yet";
            // A stack that has grown goes on after its known planes. Any other change makes a new file of it.
            const bool goes_on =
                file.stamp.bytes > file.bytes_read && desc.planes() > 1 && desc.planes() >= file.planes_read;
            if (goes_on && desc.planes() == file.planes_read)
                files_.mark_read(path);
            else
                open_ = {path, file.stamp, std::move(reader), goes_on ? file.planes_read : 0};
        } catch (const Error& error) {
            if (is_patient)
                return file.doubt = not_whole_yet + std::string(error.what());
            unfit_.emplace_back(error.what());
            files_.mark_read(path);
        }
        return {};
    }

    void next(std::uint32_t timeout_ms, DriverFrame& frame) override
    {
        look();
        if (!unfit_.empty()) {
            frame.outcome = FrameOutcome::incomplete;
            put(frame.problem, unfit_.front());
            return unfit_.pop_front();
        }
        auto* const buffer = open_ ? static_cast<std::byte*>(take_buffer(frame)) : nullptr;
        if (buffer)
            return read_plane(*open_, {buffer, buffer_bytes()}, frame);
        put(frame.problem, open_ ? "" : awaited_);
        pause(std::chrono::milliseconds(timeout_ms));
    }

    void read_plane(Open& open, std::span<std::byte> buffer, DriverFrame& frame)
    {
        const StackDesc& desc = open.reader.desc();
        std::string problem;
        bool is_damaged = false;
        try {
            if (const std::string shape = shape_of(layout_of(desc)); shape != shape_of(layout_))
                problem =
                    in_quotes(open.path) + " is " + shape + ", and the first file was " + shape_of(layout_);
            else if (!region_.empty() && !desc.camera_region.empty() && desc.camera_region != region_)
                problem = in_quotes(open.path) + " was taken with " + desc.camera_region +
                          ", and an earlier file with " + region_;
            else if (desc.channels > 1)
                problem = channels_problem(open);
            else
                open.reader.read(desc.plane(open.plane), buffer);
        } catch (const Error& error) {
            problem = error.what();
            is_damaged = true;
        }
        WatchedFiles::File* const file = files_.if_unchanged(open.path, open.stamp);
        if (!file)
            return open_.reset();
        if (is_damaged && is_patient_with(*file)) {
            file->doubt = not_whole_yet + problem;
            return open_.reset();
        }

        if (problem.empty() && region_.empty())
            region_ = desc.camera_region;
        frame.outcome = problem.empty() ? FrameOutcome::whole : FrameOutcome::incomplete;
        put(frame.problem, problem);
        first_time_ = first_time_.value_or(open.stamp.time);
        // From 1, since 0 would say that there is no clock.
        frame.timestamp_ns = (open.stamp.time - *first_time_) * write_time_ns + 1;
        file->planes_read = ++open.plane;
        file->bytes_read = open.plane == desc.planes() ? open.stamp.bytes : 0;
        if (open.plane == desc.planes()) {
            files_.mark_read(open.path);
            open_.reset();
        }
    }

    WatchedFiles files_;
    std::optional<Open> open_;
    std::deque<std::string> unfit_; ///< What is yet to be reported of files that give no frame.
    std::string awaited_;
    FrameLayout layout_;
    std::string region_; ///< Of the first whole frame that named one.
    std::optional<std::int64_t> first_time_;
};

} // namespace

} // namespace kernlight::cameras

KERNLIGHT_CAMERA_PLUG_IN(kernlight::cameras::Folder)
