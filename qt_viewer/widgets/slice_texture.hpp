// A view's texture. It lives and dies with one GL context, which must be current.
#pragma once

#include "texels.hpp"

namespace kernlight::widgets {

/// It changes in two steps, so that the old picture can be drawn while the device works on the new.
class SliceTexture {
public:
    /// Queues the device's part of bringing the texture up to the plan.
    void prepare(const Frame& frame, const TexelPlan& plan, const Queue& queue);
    /// Once that work has ended. The frame must last until the queue is idle again.
    void commit(const Queue& queue);

    bool isEmpty() const { return plan_.format == Format::none; }
    const TexelPlan& plan() const { return plan_; }
    const InteropInfo& interop() const { return interop_; }

private:
    void stage();

    TexelMaker maker_;
    InteropTexture texture_;
    InteropInfo interop_;
    TexelPlan plan_;

    InteropTexture nextTexture_; ///< The same, unless the size, format or device changes.
    TexelPlan nextPlan_;
    Image texels_; ///< Empty if the texture is up to the plan already.
    HostBuffer staged_;
};

} // namespace kernlight::widgets
