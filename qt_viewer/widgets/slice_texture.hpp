// A view's texture. It lives and dies with one GL context, which must be current.
#pragma once

#include "texels.hpp"

namespace kernlight::widgets {

class SliceTexture {
public:
    /// Brings the texture up to the plan. After an Error it is as it was, or empty.
    void load(const Frame& frame, const TexelPlan& plan, const Queue& queue);

    bool isEmpty() const { return plan_.format == Format::none; }
    const TexelPlan& plan() const { return plan_; }
    const InteropInfo& interop() const { return interop_; }

private:
    void stage(const ImageDesc& desc);

    TexelMaker maker_;
    InteropTexture texture_;
    InteropInfo interop_;
    TexelPlan plan_;
    std::vector<std::byte> staged_;
};

} // namespace kernlight::widgets
