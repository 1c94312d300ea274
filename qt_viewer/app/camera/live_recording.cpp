#include "live_recording.hpp"

#include "engine/session.hpp"

namespace kernlight::viewer {

namespace {

/// For the frames that wait, on a slow disk.
constexpr std::uint32_t finishLimitMs = 120'000;

} // namespace

void LiveRecording::open(const Session& session, const ImageDesc& frame, const std::string& region)
{
    ImageDesc desc = frame;
    if (!wish_->isRaw) {
        image_ = session.shownName();
        const Image result = session.images(image_).front();
        desc = {.format = result.format(), .extent = result.extent()};
    }
    if (!wish_->stack.isEmpty())
        stack_.emplace(wish_->stack.toStdString(), session.device(), desc, region, wish_->replaces);
    for (auto table = wish_->tables.begin(); table != wish_->tables.end(); ++table)
        tables_.try_emplace(table.key(), table.value().toStdString(), wish_->replaces);
    isOpen_ = true;
}

void LiveRecording::add(const Session& session, const Image& frame, const FrameInfo& info)
{
    missed_ += frames_++ > 0 ? info.missed : 0;
    if (stack_)
        stack_->add(wish_->isRaw ? frame : session.images(image_).front(), info, session.queue());
    for (auto& [name, file] : tables_)
        file.add(session.table(name), info);
}

QString LiveRecording::finish()
{
    QStringList failures;
    const auto attempt = [&](const std::function<void()>& action) {
        try {
            action();
        } catch (const Error& error) {
            failures << error.what();
        }
    };
    if (stack_)
        attempt([&] { stack_->finish(finishLimitMs); });
    for (auto& table : tables_)
        attempt([&] { table.second.finish(); });
    return failures.value(0);
}

RecordingStatus LiveRecording::status() const
{
    const RecorderCounts counts =
        stack_ ? stack_->counts()
               : RecorderCounts{.written = tables_.empty() ? 0 : tables_.begin()->second.written()};
    return {.wish = wish_,
            .isActive = true,
            .written = counts.written,
            .dropped = counts.dropped,
            .missed = missed_};
}

} // namespace kernlight::viewer
