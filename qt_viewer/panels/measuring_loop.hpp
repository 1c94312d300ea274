// Runs a panel's measurements: one at a time, at a bounded rate, off the GUI thread.
#pragma once

#include "meter.hpp"
#include "widgets/gui_thread_calls.hpp"

#include <kernlight/qt/image_view.hpp>
#include <kernlight/qt/measuring_panel.hpp>

#include <QPointer>
#include <QTimer>

class QBoxLayout;
class QLabel;

namespace kernlight {

class MeasuringPanel::Loop : public QObject {
public:
    /// Shows a result and signals `measured`, on the GUI thread.
    using Delivery = std::function<void()>;
    /// Runs on another thread and can outlive the panel, so it touches only what it holds.
    using Job = std::function<Delivery(Meter&)>;

    /// Gives the job for a frame, or none if there is nothing to measure.
    std::function<Job(const Frame&)> plan;
    /// Takes the results away.
    std::function<void()> clear;
    std::function<bool()> runsHidden = [] { return false; };
    /// Whether a frame is measured at once, whatever the rate, since its producer may be waiting.
    std::function<bool(const Frame&)> isAwaited = [](const Frame&) { return false; };

    explicit Loop(MeasuringPanel& panel);
    ~Loop() override;

    void setSource(std::shared_ptr<FrameSource> source);
    Frame latest() const { return source_ ? source_->latest() : Frame(); }
    Calibration calibration() const { return source_ ? source_->calibration() : Calibration(); }
    /// Measures the newest frame as soon as it can, for something that the user did.
    void measureNow();
    /// The panel's column of widgets, under the error's place.
    QBoxLayout& column() const { return *column_; }

private:
    friend class MeasuringPanel;
    using Clock = std::chrono::steady_clock;
    struct Shared;

    bool active() const;
    void advance();
    void holdForNextFrame(std::function<void()> finishing);
    void finishHeld();
    void finish(const Delivery& delivery, const QString& error, std::chrono::duration<double> taken);
    void publish(const Delivery& delivery, const QString& error);

    MeasuringPanel& panel_;
    QBoxLayout* column_;
    QLabel* error_;
    QPointer<ImageView> view_;
    std::shared_ptr<FrameSource> source_;
    std::shared_ptr<Shared> shared_;
    widgets::GuiThreadCalls guiCalls_;
    QTimer rest_;
    QTimer longestHold_;
    std::function<void()> held_; ///< Finishes a job whose result waits for the next frame.
    std::chrono::duration<double> interval_{1.0 / 15};
    std::chrono::duration<double> lastDuration_{};
    Clock::time_point started_;
    Clock::time_point restEnds_;
    quint64 number_ = 0; ///< Of the frame that was last planned.
    bool running_ = false;
    bool stale_ = false; ///< The running job is of an earlier source.
    bool urgent_ = false;
};

} // namespace kernlight
