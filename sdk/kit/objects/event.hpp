#pragma once

#include "objects/device.hpp"

namespace kernlight::kit {

class Event final : public Child<Event, IEvent> {
public:
    explicit Event(Device& device);

    Fence& fence() { return *fence_; }
    void signal_on(Queue& queue);

    Result KERNLIGHT_CALL poll(std::uint32_t* done) noexcept override;
    Result KERNLIGHT_CALL wait(std::uint32_t timeout_ms) noexcept override;
    Result KERNLIGHT_CALL milliseconds_since(IEvent* start, double* milliseconds) noexcept override;

private:
    Ref<Queue> queue();

    std::unique_ptr<Fence> fence_;
    std::mutex mutex_;
    Ref<Queue> queue_; ///< Of the latest signal.
};

} // namespace kernlight::kit
