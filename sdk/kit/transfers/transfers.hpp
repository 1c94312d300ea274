// Moving and setting the pixels of any view, in device memory or in a GL object.
#pragma once

#include "objects/queue.hpp"
#include "transfers/host_pixels.hpp"

namespace kernlight::kit {

enum class Way { up, down };

void upload(Queue& queue, const View& image, const std::byte* host, const HostPixels& layout,
            const Deadline& deadline);
/// Queue::after_wait then reports what a kernel before it did wrong.
void download(Queue& queue, const View& image, std::byte* host, const HostPixels& layout,
              const Deadline& deadline);
void transfer_pinned(Way way, Queue& queue, const View& image, Memory& buffer, const HostPixels& layout);

void copy_image(Queue& queue, const View& to, const View& from);
/// Through the host, and through the source's public interface, since it may be another plug-in's.
void copy_from_other_device(Queue& queue, const View& to, IImage& source, const Region* source_region);
/// A borrowed image with the same pixels.
View snapshot(Queue& queue, const View& image);
void fill_image(Queue& queue, const View& image, std::span<const double> values);

} // namespace kernlight::kit
