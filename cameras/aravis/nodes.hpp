// A camera's GenICam description as features.
#pragma once

#include "objects.hpp"

#include <kernlight/camera_kit.hpp>

namespace kernlight::cameras {

struct NodeFeature {
    std::string category;
    camera_kit::Feature feature;
    ArvGcFeatureNode* node; ///< The device's.
};

/// With no values yet. An older camera's ExposureTimeAbs, and the like, also appear under today's names.
std::vector<NodeFeature> features_of(ArvDevice* device);

void read_node(ArvGcFeatureNode* node, FeatureInfo& feature);
void write_node(ArvGcFeatureNode* node, const FeatureInfo& feature);

} // namespace kernlight::cameras
