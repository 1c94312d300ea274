#include "live_camera.hpp"

#include <kernlight/camera_region.hpp>

namespace kernlight::viewer {

namespace {

constexpr std::int64_t secondNs = 1'000'000'000;

std::int64_t nowNs()
{
    static const Cameras cameras(runtime());
    return cameras.now_ns();
}

/// Gives why some were refused. One may need a later one first, as an offset needs a smaller width.
QStringList restoreFeatures(const Camera& camera, QList<FeatureValue> features)
{
    for (;;) {
        QStringList refusals;
        const qsizetype count = features.size();
        for (const FeatureValue& feature : std::exchange(features, {})) {
            try {
                if (camera.feature(feature.name.toStdString()).type != FeatureType::command)
                    camera.set(feature.name.toStdString(), feature.text.toStdString());
            } catch (const Error& error) {
                features << feature;
                refusals << error.what();
            }
        }
        if (features.size() == count)
            return refusals;
    }
}

} // namespace

void LiveCamera::open(const CameraWish& wish)
{
    close();
    status_.opening = wish.opening;
    camera_ = open_camera(wish.choice.source.toStdString());
    waits_ = camera_.info().flags & CameraInfo::waits;
    status_.refusals = restoreFeatures(camera_, wish.choice.features);
    readFeatures();
    openedNs_ = nowNs();
}

void LiveCamera::readFeatures()
{
    status_.features = std::make_shared<std::vector<FeatureInfo>>(camera_.features());
    hasOldFeatures_ = false;
    region_ = region_of(camera_);
}

/// For when frames must not be lost: a real camera has hundreds, and each takes a round trip.
void LiveCamera::readFeature(const std::string& name)
{
    auto features = std::make_shared<std::vector<FeatureInfo>>(*status_.features);
    for (FeatureInfo& feature : *features)
        if (name == feature.name)
            feature = camera_.feature(name);
    status_.features = std::move(features);
    hasOldFeatures_ = true;
}

void LiveCamera::follow(const CameraWish& wish, const Session& session)
try {
    if (wish.opening != status_.opening)
        open(wish);
    session_ = &session;
    if (!std::exchange(isPlaying_, wish.isPlaying))
        sinceFrame_.start();
    if (camera_ && !stream_ && !status_.hasEnded)
        stream_.emplace(camera_, session.device(), StreamOptions{.keeps_mosaic = wish.choice.keepsMosaic});
    if (stream_ && hasOldFeatures_ && !recording_ && !status_.hasEnded)
        readFeatures();
    // Both come before a start, so that they get its first frame.
    followRecording(wish.recording);
    if (!wish.averaging) {
        mean_.reset();
    } else if (wish.averaging != status_.averaging.wish) {
        status_.averaging = {.wish = wish.averaging};
        beginAveraging();
    }
    startOrStop();
} catch (const Error& error) {
    if (isFatal(error))
        throw;
    end(error.what());
}

void LiveCamera::startOrStop()
{
    if (wantsFrames() && !isStarted_) {
        sinceFrame_.start();
        openRecording();
        stream_->start();
        isStarted_ = true;
    } else if (isStarted_ && !wantsFrames() && !waits_) { // A source that waits keeps its place unread.
        isStarted_ = false;
        stream_->stop();
    }
}

void LiveCamera::detach(const QString& why)
{
    endRecording(why);
    if (mean_)
        status_.averaging.error = why;
    mean_.reset();
    stream_.reset();
    isStarted_ = false;
    frame_.image = {};
    session_ = nullptr;
    status_.frames = status_.lost = status_.incomplete = skipped_ = lostAtSkip_ = framesAtRate_ = 0;
}

void LiveCamera::close()
{
    detach(QObject::tr("the camera was closed"));
    camera_ = {};
    status_ = {};
}

void LiveCamera::end(const QString& error)
{
    status_.hasEnded = true;
    status_.error = error;
    endRecording({});
    if (mean_)
        status_.averaging.error = QObject::tr("the camera's frames ended after %1 of %2")
                                      .arg(status_.averaging.frames)
                                      .arg(framesToAverage);
    mean_.reset();
}

bool LiveCamera::set(const QString& feature, const QString& text)
{
    if (!stream_)
        throw Error(Result::unavailable, "the camera is not open");
    const std::string name = feature.toStdString();
    const FeatureInfo before = camera_.feature(name);
    if (recording_ && (before.flags & FeatureInfo::needs_stop))
        throw Error(Result::invalid_argument, "stop the recording before you change " + name);
    stream_->set(name, text.toStdString());
    if (name == "TriggerSoftware")
        return false;
    recording_ ? readFeature(name) : readFeatures();
    if (mean_)
        beginAveraging(); // It must not mix two settings.
    return before.type != FeatureType::command;
}

/// A chain that cannot keep up loses frames anyway, and would otherwise lag by all of the camera's buffers.
std::optional<StreamFrame> LiveCamera::grab(std::uint32_t timeoutMs)
{
    std::optional<StreamFrame> taken = stream_->try_grab(timeoutMs, session_->queue());
    if (!taken || !*taken || recording_ || waits_ || nowNs() - taken->info.arrival_ns < secondNs)
        return taken;
    const StreamCounts counts = stream_->counts();
    const bool isOverrun = std::exchange(lostAtSkip_, counts.lost) < counts.lost;
    for (quint64 left = isOverrun ? counts.waiting : 0; left > 0; --left, ++skipped_) {
        std::optional<StreamFrame> newer = stream_->try_grab(session_->timeLimitMs(), session_->queue());
        if (!newer || !*newer)
            break;
        taken = std::move(newer);
        averagesAfter_ -= averagesAfter_ > status_.frames ? 1 : 0;
    }
    return taken;
}

bool LiveCamera::next(std::uint32_t timeoutMs)
try {
    openRecording();
    if (recording_ && waits_ && !recording_->waitForRoom(timeoutMs))
        return false;
    const std::optional<StreamFrame> taken = grab(timeoutMs);
    if (taken && *taken)
        take(*taken);
    else if (taken)
        end({});
    return taken && *taken;
} catch (const Error& error) {
    // A kernel's failure in a frame that nobody waited for shows here too. The camera's own comes again.
    if (isFatal(error) || (session_->isAhead() && error.code() != Result::unavailable))
        throw;
    end(error.what());
    return false;
}

void LiveCamera::take(const StreamFrame& taken)
{
    if (frame_.image.get() != taken.image.get() || frame_.region != region_)
        ++frame_.acquisition;
    if (waits_ && !frame_.image)
        readFeatures(); // A folder knows its frames' size only now.
    frame_.image = taken.image;
    frame_.region = region_;
    info_ = taken.info;
    // The camera's own time starts again after a pause.
    frame_.seconds = waits_ ? info_.seconds : static_cast<double>(info_.arrival_ns - openedNs_) / secondNs;
    ++frame_.count;
    ++status_.frames;
    sinceFrame_.start();
    if (recording_ && recording_->isRaw())
        record();
    average();
}

void LiveCamera::chainHasRun(const QString& error)
{
    if (recording_ && !recording_->isRaw())
        error.isEmpty() ? record() : endRecording(error);
}

void LiveCamera::followRecording(const std::shared_ptr<const RecordingWish>& wish)
{
    if (wish && wish != status_.recording.wish) {
        endRecording({});
        status_.recording = {.wish = wish};
        recordsAfter_ = 0;
        recordsUntil_.reset();
        if (wantsFrames())
            recording_.emplace(wish);
    } else if (!wish && recording_ && !recordsUntil_) {
        recordsUntil_ = status_.frames + backlog();
        if (recordsUntil_ == status_.frames)
            endRecording({});
    }
}

/// Before the first frame if possible, since a fast camera loses frames meanwhile.
void LiveCamera::openRecording()
{
    if (!recording_ || recording_->isOpen())
        return;
    const std::optional<ImageDesc> desc = stream_->frame_desc();
    const bool hasResult = frame_.image && frame_.region == region_ && !session_->shownName().isEmpty();
    if (!desc || !(recording_->isRaw() || hasResult))
        return;
    try {
        recording_->open(*session_, *desc, region_);
        recordsAfter_ = status_.frames + backlog();
    } catch (const Error& error) {
        endRecording(error.what());
    }
}

void LiveCamera::record()
try {
    if (status_.frames > recordsAfter_) {
        if (!recording_->isOpen())
            recording_->open(*session_, {.format = frame_.image.format(), .extent = frame_.image.extent()},
                             region_);
        recording_->add(*session_, frame_.image, info_);
    }
    if (recordsUntil_ == status_.frames)
        endRecording({});
} catch (const Error& error) {
    if (isFatal(error))
        throw;
    endRecording(error.what());
}

void LiveCamera::endRecording(const QString& error)
{
    if (!recording_)
        return;
    const QString failure = recording_->finish();
    status_.recording = recording_->status();
    status_.recording.isActive = false;
    status_.recording.error = error.isEmpty() ? failure : error;
    recording_.reset();
}

void LiveCamera::beginAveraging()
{
    status_.averaging.frames = 0;
    if (!wantsFrames()) {
        status_.averaging.error = QObject::tr("the camera gives no frames");
        return;
    }
    mean_.emplace(session_->deviceQueue(), *status_.averaging.wish);
    averagesAfter_ = status_.frames + backlog(); // Those may be from before the light was changed.
}

void LiveCamera::average()
try {
    if (!mean_ || status_.frames <= averagesAfter_)
        return;
    status_.averaging.frames = mean_->add(frame_.image, region_);
    if (status_.averaging.frames == framesToAverage)
        mean_.reset();
} catch (const Error& error) {
    if (isFatal(error))
        throw;
    status_.averaging.error = error.what();
    mean_.reset();
}

void LiveCamera::readCounts()
try {
    const StreamCounts counts = stream_->counts();
    status_.lost = counts.lost + skipped_;
    status_.incomplete = counts.incomplete;
    status_.whyIncomplete = qt(counts.problem);
} catch (const Error&) {
    return; // The last counts stand, and the next grab tells what is wrong.
}

const CameraStatus& LiveCamera::status()
{
    status_.acquisition = frame_.acquisition;
    if (recording_)
        status_.recording = recording_->status();
    if (stream_)
        readCounts();
    status_.silentSeconds = wantsFrames() ? static_cast<int>(sinceFrame_.elapsed() / 1000) : 0;
    if (!wantsFrames() || !sinceRate_.isValid() || sinceRate_.hasExpired(1000)) {
        const auto frames =
            static_cast<double>(status_.frames - std::exchange(framesAtRate_, status_.frames));
        const bool isTimed = wantsFrames() && sinceRate_.isValid();
        status_.framesPerSecond =
            isTimed ? frames * secondNs / static_cast<double>(sinceRate_.nsecsElapsed()) : 0;
        wantsFrames() ? sinceRate_.start() : sinceRate_.invalidate();
    }
    return status_;
}

} // namespace kernlight::viewer
