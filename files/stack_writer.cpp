#include "codec.hpp"

#include <utility>

namespace kernlight {

struct StackWriter::State {
    std::string path;
    StackDesc desc;
    std::unique_ptr<files::DraftFile> file{};
    std::unique_ptr<files::PlaneSink> sink{}; ///< Null after a failure or the commit.
    std::int64_t written = 0;
    bool is_finished = false;

    /// Lends the sink to `body`, which gives it back. If `body` fails the sink is gone, so half a file cannot
    /// be committed.
    template <class Body>
    void with_sink(const Body& body)
    {
        files::with_path_in_errors("write", path, [&] {
            if (!sink)
                throw Error(Result::invalid_argument, "its writer has failed or committed already");
            sink = body(std::move(sink));
        });
    }
};

StackWriter::StackWriter(std::string utf8_path, StackDesc desc, const WriteOptions& options)
    : state_(new State{std::move(utf8_path), std::move(desc)})
{
    files::with_path_in_errors("write", state_->path, [&] {
        const files::Codec& codec = files::codec_to_write(state_->desc, {state_->path, options});
        state_->file = std::make_unique<files::DraftFile>(state_->path);
        state_->sink = codec.create(*state_->file, state_->desc, {state_->path, options});
    });
}

StackWriter::StackWriter(StackWriter&&) noexcept = default;
StackWriter& StackWriter::operator=(StackWriter&&) noexcept = default;
StackWriter::~StackWriter() = default;

void StackWriter::write(std::span<const std::byte> planes)
{
    state_->with_sink([&](std::unique_ptr<files::PlaneSink> sink) {
        const std::size_t plane_bytes = state_->desc.plane_bytes();
        const std::int64_t left = state_->desc.planes() - state_->written;
        if (planes.size() % plane_bytes != 0 || planes.size() > plane_bytes * left)
            throw Error(Result::invalid_argument,
                        std::to_string(planes.size()) + " bytes were given, where " + std::to_string(left) +
                            " planes of " + std::to_string(plane_bytes) + " bytes are left");
        for (std::size_t at = 0; at < planes.size(); at += plane_bytes, ++state_->written)
            sink->write(planes.subspan(at, plane_bytes));
        return sink;
    });
}

void StackWriter::finish()
{
    state_->with_sink([&](std::unique_ptr<files::PlaneSink> sink) {
        if (state_->written != state_->desc.planes())
            throw Error(Result::invalid_argument, "only " + std::to_string(state_->written) + " of its " +
                                                      std::to_string(state_->desc.planes()) +
                                                      " planes were given");
        if (!std::exchange(state_->is_finished, true))
            sink->finish();
        state_->file->flush();
        return sink;
    });
}

void StackWriter::commit()
{
    finish();
    state_->with_sink([&](const std::unique_ptr<files::PlaneSink>& /*sink*/) {
        state_->file->commit();
        return nullptr;
    });
}

void check_writable(const std::string& utf8_path, const StackDesc& desc, const WriteOptions& options)
{
    files::with_path_in_errors("write", utf8_path, [&] {
        files::codec_to_write(desc, {utf8_path, options});
    });
}

} // namespace kernlight
