// The bar above a VolumeView.
#pragma once

#include "export.hpp"

#include <QWidget>

namespace kernlight {

class VolumeView;

/// One row that chooses and follows a view's mode, density and smoothing, and resets it.
class KERNLIGHT_QT_API VolumeControls : public QWidget {
    Q_OBJECT

public:
    /// The view may be destroyed first.
    explicit VolumeControls(VolumeView& view, QWidget* parent = nullptr);
};

} // namespace kernlight
