// What the parts of the viewer's benchmark share.
#pragma once

#include <kernlight/kernlight.hpp>

#include <QEventLoop>
#include <QTimer>

namespace kernlight::benchmark {

using Clock = std::chrono::steady_clock;

inline void require(bool right, const QString& what)
{
    if (!right)
        throw std::runtime_error("WRONG RESULT from " + what.toStdString());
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

/// Prints their frame rates on a cube of that edge, in a square window of that side.
void rayCasters(const Device& device, qint64 edge, int side);

} // namespace kernlight::benchmark
