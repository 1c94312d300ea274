// The slider under a stack.
#pragma once

#include "export.hpp"

#include <QWidget>

#include <memory>

namespace kernlight {

class ImageView;

/// Chooses and follows the slice of an ImageView, and gives its depth in the calibration's unit. It hides
/// itself while the view shows no stack. Use it from the GUI thread.
class KERNLIGHT_QT_API SliceSlider : public QWidget {
    Q_OBJECT

public:
    explicit SliceSlider(QWidget* parent = nullptr);
    ~SliceSlider() override;

    /// The view may be destroyed first; null leaves it.
    void setView(ImageView* view);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace kernlight
