// What the parts of the viewer's benchmark share.
#pragma once

#include <kernlight/kernlight.hpp>

#include <QEventLoop>
#include <QTimer>

#include <algorithm>

namespace kernlight::benchmark {

using Clock = std::chrono::steady_clock;

inline void require(bool right, const QString& what)
{
    if (!right)
        throw std::runtime_error("WRONG RESULT from " + what.toStdString());
}

inline double medianOf(std::vector<double> values)
{
    require(!values.empty(), "the view, which painted nothing");
    std::ranges::sort(values);
    return values[values.size() / 2];
}

inline void runEventsFor(std::chrono::milliseconds time)
{
    QEventLoop loop;
    QTimer::singleShot(time, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

/// A loop's condition, which is given the count so far.
inline std::function<bool(int)> lasting(Clock::duration time)
{
    return [end = Clock::now() + time](int count) { return count == 0 || Clock::now() < end; };
}

double residentMegabytes();

struct CameraFigures {
    double rate = 0; ///< These two are a second.
    double painted = 0;
    double share = 0;      ///< Of the upload's rate.
    double hostBefore = 0; ///< These two are megabytes.
    double hostAfter = 0;
};
class CameraLoop;
/// Takes that many frames through flat_field and median in the viewer's window. It takes turns with the
/// uploads of `loop`, since the bus's speed drifts.
CameraFigures viewerOnCamera(const Device& device, const CameraLoop& loop, int side, quint64 frames);
/// Prints its rows, and leaves the line of its target open. Gives whether that was met.
bool liveView(const Device& device, CameraLoop& loop, int side);
/// Prints their frame rates on a cube of that edge, in a square window of that side.
void rayCasters(const Device& device, qint64 edge, int side);

} // namespace kernlight::benchmark
