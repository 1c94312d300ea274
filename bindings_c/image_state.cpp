#include "image_state.hpp"

#include <kernlight/support/extents.hpp>
#include <kernlight/support/text.hpp>

namespace kernlight::c {

namespace {

/// It never changes: the handle gets another.
struct ImageState : State {
    explicit ImageState(RunImage its_value) : value(std::move(its_value)) {}

    const RunImage value;
};

} // namespace

RunImage run_image_of(const Entry& entry)
{
    if (entry.state)
        return static_cast<const ImageState&>(*entry.state).value;
    if (entry.kind == Kind::image)
        return {FoundImage(entry)};
    RunImage value;
    value.table = FoundTable(entry);
    return value;
}

PixelSize pixel_size_of(const Entry& entry)
{
    return run_image_of(entry).pixel_size;
}

knl_handle store_image(knl_handle handle, knl_handle device, const RunImage& value)
{
    Entry entry{value.table ? Kind::table : Kind::image, device,
                value.table ? Ref<IObject>(value.table.get()) : Ref<IObject>(value.image.get()),
                std::make_shared<ImageState>(value)};
    if (!handle)
        return add_handle(std::move(entry));
    replace_handle(handle, std::move(entry));
    return handle;
}

ReusedHandle::ReusedHandle(knl_handle* place_of_handle, const char* name, std::initializer_list<Kind> kinds)
    : handle_(place(place_of_handle, name)), name_(name)
{
    // A LabVIEW shift register may still hold the handle of the VI's last run.
    if (handle_ == 0 || was_closed(handle_))
        return;
    if (!is_open(handle_))
        throw OwnError(KNL_ERROR_KIND_BAD_HANDLE,
                       support::in_quotes(name) + " is not a handle: set it to 0 before the first call");
    const Entry entry = find_handle(handle_, name, kinds);
    device_ = entry.device;
    value_ = run_image_of(entry);
}

RunImage ReusedHandle::value_on(knl_handle device) const
{
    if (device_ && device_ != device)
        refuse(support::in_quotes(name_) + " belongs to another device");
    return value_;
}

RunImage ReusedHandle::fitted(const FoundDevice& device, const ImageDesc& desc, const Image& spare) const
{
    RunImage value = value_on(device.device);
    if (value.image && value.image.format() == desc.format && value.image.extent() == desc.extent)
        return value;
    if (value.image && !value.is_chosen)
        refuse(support::in_quotes(name_) + " is your own image of " +
               support::describe({.format = value.image.format(), .extent = value.image.extent()}) +
               " pixels, so it cannot take " + support::describe(desc) + ": give 0, to have one made");
    value.image = spare ? spare : device.create_image(desc);
    value.is_chosen = true;
    return value;
}

RunImage ReusedHandle::fitted_for_frame(const FoundDevice& device, const ImageDesc& desc) const
{
    RunImage value = fitted(device, desc);
    value.pixel_size = value.frame_pixel_size;
    value.source_format = Format::none;
    value.origin = KernelOrigin::portable;
    return value;
}

void ReusedHandle::put(knl_handle device, const RunImage& value) const
{
    handle_ = store_image(device_ ? handle_ : 0, device, value);
}

} // namespace kernlight::c
