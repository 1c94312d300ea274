// Asks which camera to open.
#pragma once

#include "engine/workbench.hpp"

namespace kernlight::viewer {

/// Gives its source, or nothing after Cancel. Only the dialog's button searches a network.
QString askForCamera(QWidget* parent, Workbench& bench);

} // namespace kernlight::viewer
