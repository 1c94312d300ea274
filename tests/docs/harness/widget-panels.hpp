#include <kernlight/qt/histogram_panel.hpp>
#include <kernlight/qt/image_view.hpp>
#include <kernlight/qt/volume_view.hpp>

kernlight::ImageView* view;
