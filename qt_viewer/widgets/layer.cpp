#include "layer.hpp"

#include <charconv>

namespace kernlight {

QString PixelValue::text() const
{
    QStringList parts;
    for (const auto& value : values) {
        std::array<char, 32> digits{};
        const auto write = [&](auto number) { std::to_chars(digits.data(), &digits.back(), number); };
        if (const qint64* whole = std::get_if<qint64>(&value))
            write(*whole);
        else if (const double real = std::get<double>(value); std::isnan(real))
            write(std::fabs(real));
        else if (traits(format).type == Type::f32)
            write(static_cast<float>(real));
        else
            write(real);
        parts << digits.data();
    }
    return parts.join(", ");
}

} // namespace kernlight

namespace kernlight::widgets {

Layer::Layer(std::shared_ptr<FrameSource> source, QWidget& view) : source_(std::move(source))
{
    for (const auto signal : {&FrameSource::frameReady, &FrameSource::calibrationChanged})
        QObject::connect(source_.get(), signal, &connections_, [&view] { view.update(); });
}

void Layer::load(const Frame& frame, qint64 slice, const Placement& placement,
                 const DisplaySettings& settings, qint64 textureLimit)
{
    if (frame) {
        const TexelPlan plan = TexelPlan::of(frame, slice, placement, settings, textureLimit);
        if (frame.number == frame_.number && plan == texture_.plan())
            return;
        // This also waits for the copy out of the old frame, which is about to be let go.
        queue_.run(device_of(frame.image()), [&](const Queue& queue) { texture_.load(frame, plan, queue); });
    } else {
        texture_ = {};
        queue_ = {};
    }
    frame_ = frame;
    lastValue_.reset();
}

PixelValue Layer::valueAt(const Position& position)
{
    const auto coordinates = [](const Position& point) { return std::tie(point.x, point.y, point.z); };
    if (lastValue_ && coordinates(lastValue_->position) == coordinates(position))
        return *lastValue_;

    PixelValue result{position, frame_.format()};
    const Type type = traits(result.format).type;
    queue_.run(device_of(frame_.image()), [&](const Queue& queue) {
        for (const Image& image : frame_.images) {
            const Image pixel = image.view({position, {1}}, Access::read_only);
            // A double holds every other type exactly.
            if (type == Type::i64)
                result.values.emplace_back(pixel.download<qint64>(queue, PatientQueue::timeoutMs).front());
            else
                for (const double value : pixel.download<double>(queue, PatientQueue::timeoutMs))
                    if (traits(type).is_real)
                        result.values.emplace_back(value);
                    else
                        result.values.emplace_back(static_cast<qint64>(value));
        }
    });
    lastValue_ = result;
    return result;
}

} // namespace kernlight::widgets
