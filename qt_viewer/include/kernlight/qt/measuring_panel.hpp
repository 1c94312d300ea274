// What the histogram, region and profile panels have in common.
#pragma once

#include "frame_source.hpp"

#include <QWidget>

namespace kernlight {

class ImageView;

/// Measures the newest frame of a source on the device, on another thread and a queue of its own, so that
/// neither the producer nor the GUI thread waits. Frames that come faster than it measures are passed over.
/// Use it from the GUI thread. What goes wrong is written in the panel and signalled.
class KERNLIGHT_QT_API MeasuringPanel : public QWidget {
    Q_OBJECT

public:
    ~MeasuringPanel() override;

    /// Follows that view's source and settings, also when it is given others. The view may be destroyed
    /// first; null leaves it.
    void setView(ImageView* view);
    ImageView* view() const;

    /// The most frames that it measures in a second, from 0.01 to 1000; at first 15. Where measuring takes
    /// long it does fewer, so as to keep the device busy for about a tenth of the time. Throws Error.
    void setMaximumRate(double framesPerSecond);

    /// Whether a measurement is under way or due. Once it is not, the results are those of the newest frame.
    bool isMeasuring() const;
    /// Why the last measurement failed; empty if it did not.
    QString errorText() const;

Q_SIGNALS:
    /// The results have changed.
    void measured();
    /// Once for each new error.
    void errorOccurred(const QString& text);

protected:
    explicit MeasuringPanel(QWidget* parent);
    void showEvent(QShowEvent* event) override;

    class Loop;
    Loop& loop() const { return *loop_; }

private:
    /// `view`, or its source or settings, is another one.
    virtual void viewChanged() = 0;

    std::unique_ptr<Loop> loop_;
};

} // namespace kernlight
