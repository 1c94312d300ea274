// COM's rules, and the lifetimes of objects.
#include "suite.hpp"

#include "embedded/basics_knl.hpp"

#include <cstring>

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(objects)

namespace {

struct Made {
    const char* name;
    Guid id;
    Ref<IObject> object;
};

template <class T>
Made made(const char* name, const Handle<T>& handle)
{
    return {name, T::id, Ref<IObject>(handle.get())};
}

std::vector<Made> one_of_each(const Device& owner)
{
    const Program program =
        owner.create_program(embedded::basics_knl, "basics.knl", {.desc{.flags = ProgramDesc::lazy}});
    const Image image = owner.create_image(Format::r32f, {5, 3});
    return {made("device", owner),
            made("image", image),
            made("view", image.view({{1, 1}, {2, 2}})),
            made("table", owner.create_table()),
            made("buffer", owner.create_host_buffer(60)),
            made("program", program),
            made("kernel", program.kernel("add")),
            made("queue", owner.create_queue()),
            made("event", owner.create_event()),
            made("sequence", owner.create_sequence())};
}

Ref<IObject> ask(const Ref<IObject>& object, const Guid& id)
{
    void* found = nullptr;
    BOOST_TEST_REQUIRE(object->query(&id, &found) == Result::ok);
    return Ref<IObject>::adopt(static_cast<IObject*>(found));
}

} // namespace

BOOST_AUTO_TEST_CASE(every_object_has_one_identity_from_which_its_interface_is_reached)
{
    for (const auto& [name, id, object] : one_of_each(device())) {
        BOOST_TEST_INFO_SCOPE(name);
        const Ref<IObject> identity = ask(object, unknown_id);
        BOOST_TEST(ask(ask(object, IObject::id), unknown_id).get() == identity.get());
        BOOST_TEST(ask(ask(identity, id), unknown_id).get() == identity.get());
    }
}

BOOST_AUTO_TEST_CASE(an_unknown_interface_gives_null_and_leaves_the_error_text_alone)
{
    const std::vector<Made> objects = one_of_each(device());
    BOOST_TEST(fails([] { basic("add").find_parameter("needle"); }, Result::not_found));
    for (const auto& [name, id, object] : objects) {
        BOOST_TEST_INFO_SCOPE(name);
        Guid almost = id;
        almost.data4[7] ^= 1;
        for (const Guid& other : {almost, IInteropTexture::id, IRuntime::id}) {
            void* found = &almost;
            BOOST_TEST(object->query(&other, &found) == Result::no_interface);
            BOOST_TEST(!found);
        }
        BOOST_TEST(object->query(&id, nullptr) == Result::invalid_argument);
        BOOST_TEST(std::strstr(object->last_error(), "needle"));
    }
}

BOOST_AUTO_TEST_CASE(a_c_host_finds_query_add_ref_and_release_in_the_first_three_slots)
{
    struct Slots {
        std::int32_t(KERNLIGHT_CALL* query)(void*, const Guid*, void**);
        std::uint32_t(KERNLIGHT_CALL* add_ref)(void*);
        std::uint32_t(KERNLIGHT_CALL* release)(void*);
    };
    const ImageDesc desc{.format = Format::r8, .extent{1}};
    IImage* image = nullptr;
    BOOST_TEST_REQUIRE(device().get()->create_image(&desc, &image) == Result::ok);
    device().wait();
    const Slots slots = **reinterpret_cast<const Slots**>(image);

    const Guid iunknown{0, 0, 0, {0xC0, 0, 0, 0, 0, 0, 0, 0x46}};
    void* identity = nullptr;
    BOOST_TEST(slots.add_ref(image) == 2U);
    BOOST_TEST(slots.query(image, &iunknown, &identity) == 0);
    BOOST_TEST(slots.release(identity) == 2U);
    BOOST_TEST(slots.release(image) == 1U);
    BOOST_TEST(slots.release(image) == 0U);
}

BOOST_AUTO_TEST_CASE(objects_are_released_in_any_order)
{
    const Device owner = open_device();
    const MemoryUse before = owner.memory_use();
    // Steps that share no factor with the count visit every object, from every start.
    for (std::size_t start = 0; start < 10; ++start) {
        for (const std::size_t step : {1, 3, 7, 9}) {
            std::vector<Made> objects = one_of_each(owner);
            for (std::size_t index = 0; index < objects.size(); ++index)
                objects[(start + index * step) % objects.size()].object = {};
        }
    }
    owner.wait();
    BOOST_TEST(owner.memory_use().device_bytes == before.device_bytes);
    BOOST_TEST(owner.memory_use().pinned_bytes == before.pinned_bytes);
}

BOOST_AUTO_TEST_CASE(children_keep_their_device_program_and_image_alive)
{
    Device owner = open_device();
    const Kernel add = owner.create_program(embedded::basics_knl).kernel("add");
    const Image view = image_of(Format::r32f, {4}, {1, 2, 3, 4}, owner).view({{1}, {2}});
    const Queue queue = owner.create_queue();
    owner.wait(); // The upload is in another queue.
    owner = {};

    add.on(queue)(view, 10);
    BOOST_TEST(same(values_of(view, queue), {12, 13}));
    BOOST_TEST(device_of(add).get() == device_of(view).get());
    BOOST_TEST(device_of(queue).get() == device_of(view).get());
}

BOOST_AUTO_TEST_CASE(releasing_a_device_with_work_queued_leaves_another_one_working)
{
    const Image kept = row_of(Format::r32f, {1, 2, 3});
    {
        const Device other = open_device();
        other.create_image(Format::r32f, {1025, 1025}).fill(5);
    }
    BOOST_TEST(holds(kept, {1, 2, 3}));
    BOOST_TEST(works());
}

BOOST_AUTO_TEST_CASE(a_failed_call_leaves_its_out_parameter_null)
{
    const Image other = device().create_image(Format::r8, {1});
    const ImageDesc empty{.format = Format::r8, .extent{0}};
    const Region outside{{1}, {1}};
    IImage* image = other.get();
    BOOST_TEST(device().get()->create_image(&empty, &image) == Result::invalid_argument);
    BOOST_TEST(!image);
    image = other.get();
    BOOST_TEST(other.get()->create_view(&outside, Access::read_write, &image) == Result::invalid_argument);
    BOOST_TEST(!image);
}

BOOST_AUTO_TEST_CASE(a_required_pointer_that_is_null_is_an_invalid_argument)
{
    IDevice& owner = *device().get();
    const Image image = device().create_image(Format::r32f, {1});
    const Queue queue = device().create_queue();
    const Event event = device().create_event();
    const Sequence sequence = device().create_sequence();
    const ImageDesc desc{.format = Format::r8, .extent{1}};
    Ref<IImage> no_image;
    Ref<IProgram> no_program;
    Ref<IHostBuffer> no_buffer;
    const Result results[] = {
        owner.get_info(nullptr),
        owner.get_memory_use(nullptr),
        owner.create_image(nullptr, no_image.put()),
        owner.create_image(&desc, nullptr),
        owner.create_queue(nullptr),
        owner.register_host_buffer(nullptr, 16, no_buffer.put()),
        owner.create_program(nullptr, "a.knl", nullptr, 10, nullptr, 0, no_program.put()),
        owner.create_program(nullptr, "a.knl", " ", 1, nullptr, 1, no_program.put()),
        owner.load_program(nullptr, nullptr, nullptr, 0, no_program.put()),
        image.get()->get_info(nullptr),
        image.get()->upload(nullptr, nullptr, nullptr, 4, nullptr, wait_forever),
        image.get()->download(nullptr, nullptr, nullptr, 4, nullptr, wait_forever),
        image.get()->upload_async(nullptr, nullptr, nullptr, nullptr),
        image.get()->copy_from(nullptr, nullptr, nullptr, nullptr),
        image.get()->fill(nullptr, nullptr, nullptr, 1),
        basic("add").get()->launch(nullptr, nullptr, nullptr, 1),
        queue.get()->signal(nullptr),
        queue.get()->wait_for(nullptr),
        event.get()->poll(nullptr),
        sequence.get()->add_launch(nullptr, nullptr, nullptr, 0, nullptr),
        sequence.get()->add_copy(image.get(), nullptr, nullptr),
    };
    for (const Result& result : results)
        BOOST_TEST(result == Result::invalid_argument, "call " << &result - results << " gave " << result);
    BOOST_TEST(works());
}

BOOST_AUTO_TEST_CASE(a_struct_of_an_earlier_release_lacks_its_last_fields)
{
    const Image image = device().create_image(Format::r8, {2, 2});
    const std::uint8_t pixels[] = {9, 1, 2, 3, 4};
    // What lies past its end must be neither read nor written.
    const HostLayout layout{.size = offsetof(HostLayout, row_pitch), .offset = 1, .row_pitch = 99};
    check(image.get()->upload(nullptr, nullptr, pixels, sizeof(pixels), &layout, wait_forever), image.get());
    BOOST_TEST(image.download<std::uint8_t>() == (std::vector<std::uint8_t>{1, 2, 3, 4}));

    MemoryUse use{.size = offsetof(MemoryUse, pinned_bytes), .pinned_bytes = 77};
    check(device().get()->get_memory_use(&use), device().get());
    BOOST_TEST(use.size == 16U);
    BOOST_TEST(use.device_bytes >= 4U);
    BOOST_TEST(use.pinned_bytes == 77U);

    // That of a pointer, and one that ends inside a field.
    for (const std::uint32_t size : {8U, 18U})
        BOOST_TEST(invalid([&] { device().create_image({size, Format::r8, {1}}); }, {"size"}));
}

BOOST_AUTO_TEST_CASE(a_frame_that_is_larger_than_its_image_is_not_cropped_unless_an_offset_says_where)
{
    const Image image = device().create_image(Format::r8, {4, 3});
    const auto transfer = [&](std::size_t bytes, std::int64_t pitch, std::uint64_t offset = 0) {
        std::vector<std::uint8_t> frame(bytes);
        const HostLayout layout{.offset = offset, .row_pitch = pitch};
        const Result result =
            image.get()->upload(nullptr, nullptr, frame.data(), bytes, &layout, wait_forever);
        BOOST_TEST(image.get()->download(nullptr, nullptr, frame.data(), bytes, &layout, wait_forever) ==
                   result);
        check(result, image.get());
    };
    for (const std::int64_t pitch : {8, -8}) {
        transfer(20, pitch);
        transfer(24, pitch);
        BOOST_TEST(invalid([&] { transfer(22, pitch); }, {"larger than the image", "take 20, or 24"}));
        BOOST_TEST(invalid([&] { transfer(28, pitch); }, {"larger than the image"}));
        transfer(40, pitch, 9);
    }
}

BOOST_AUTO_TEST_CASE(a_struct_whose_size_was_not_set_is_refused)
{
    DeviceInfo info{.size = 0};
    BOOST_TEST(invalid([&] { check(device().get()->get_info(&info), device().get()); }, {"size"}));
    BOOST_TEST(invalid([] { device().create_image({0, Format::r8, {1}}); }, {"size"}));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
