// Every function of the header, in random order and with random arguments, from eight threads. The sanitizers
// are the judges. KERNLIGHT_TEST_SEED gives other draws.
#include "random_arguments.hpp"

#include "support/helpers.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <thread>

namespace kernlight::test::flat {

namespace {

template <class T>
T drawn(Draw& draw, const std::string& name)
{
    if constexpr (std::is_same_v<T, const char*>)
        return draw.text(name);
    else if constexpr (std::is_pointer_v<T>)
        return static_cast<T>(draw.pointer(name));
    else if constexpr (std::is_same_v<T, knl_handle>)
        return draw.handle(name);
    else
        return static_cast<T>(draw.number(name));
}

struct Function {
    template <class... Parameters>
    Function(knl_status (*function)(Parameters...), const char* its_name, std::string_view declared)
        : name(its_name)
    {
        std::vector<std::string> names;
        for (std::size_t end = 0; end < declared.size(); ++end) {
            end = std::min(declared.find(',', end), declared.size());
            const std::size_t start = declared.rfind(' ', end - 1) + 1;
            names.emplace_back(declared.substr(start, end - start));
        }
        call = [function, names]([[maybe_unused]] Draw& draw) {
            [[maybe_unused]] auto next = names.begin();
            // Braces draw from left to right.
            return std::apply(function, std::tuple<Parameters...>{drawn<Parameters>(draw, *next++)...});
        };
    }

    std::string name;
    std::function<knl_status(Draw&)> call;
};

std::vector<Function> all_functions()
{
#define FUNCTION(name, parameters) {name, #name, parameters},
    std::vector<Function> functions{
#include "functions.inc"
    };
    // No test sends anything to a network.
    std::erase_if(functions, [](const Function& each) { return each.name == "knl_camera_list_network"; });
    return functions;
}

/// Whether a failure has a kind that wrong arguments can cause, and its own message.
bool is_orderly(const std::string& function, knl_status status)
{
    if (status == KNL_OK || (status == 1 && function.starts_with("knl_labview")))
        return true;
    const int kind = from<int>(knl_error_kind, status);
    return kind != KNL_ERROR_KIND_FAILED && kind != KNL_ERROR_KIND_DEVICE_LOST &&
           text_from(knl_error_message, status).starts_with(function + ": ");
}

} // namespace

BOOST_AUTO_TEST_CASE(any_calls_from_any_threads_give_a_result_or_a_message_and_leave_the_library_working)
{
    constexpr unsigned thread_count = 8;
    constexpr int rounds = 40;
    const char* chosen_seed = std::getenv("KERNLIGHT_TEST_SEED");
    const auto seed = static_cast<unsigned>(std::stoul(chosen_seed ? chosen_seed : "1"));
    const TemporaryFolder folder;
    folder.write("kernels.knl", embedded::kernels_knl);
    Scene scene(folder.path());
    scene.mend();

    const std::vector<Function> functions = all_functions();
    std::vector<std::atomic<int>> successes(functions.size());
    std::vector<std::string> disorder(thread_count);
    const auto work = [&](unsigned thread) {
        Draw draw(scene, seed * thread_count + thread);
        std::mt19937 shuffler(seed * thread_count + thread);
        std::vector<std::size_t> order(functions.size());
        std::iota(order.begin(), order.end(), 0);
        for (int round = 0; round < rounds; ++round) {
            std::shuffle(order.begin(), order.end(), shuffler);
            for (const std::size_t index : order) {
                const std::string& name = functions[index].name;
                // These take long, or make the others start again.
                const bool is_costly = name == "knl_close_all" || name.ends_with("device_open") ||
                                       name == "knl_chain_load" || name == "knl_chain_create" ||
                                       name == "knl_program_load" || name == "knl_program_create" ||
                                       name == "knl_image_save" || name == "knl_view_open";
                if (is_costly && round % 20 != static_cast<int>(thread) * 2)
                    continue;
                draw.begin(name);
                const knl_status status = functions[index].call(draw);
                draw.end(status);
                successes[index] += status == KNL_OK;
                if (!is_orderly(name, status))
                    disorder[thread] = name + " gave " + std::to_string(status) + ": " +
                                       text_from(knl_error_message, status);
            }
        }
    };
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (unsigned thread = 0; thread < thread_count; ++thread)
        threads.emplace_back(work, thread);
    for (std::thread& thread : threads)
        thread.join();

    for (const std::string& text : disorder)
        BOOST_TEST(text.empty(), text);
    std::string never_worked;
    for (std::size_t index = 0; index < functions.size(); ++index)
        never_worked += successes[index] ? "" : " " + functions[index].name;
    BOOST_TEST_MESSAGE("only ever refused:" << never_worked);
    // Otherwise the draws would try nothing but the first check of each function.
    BOOST_TEST(std::ranges::count(never_worked, ' ') < std::ssize(functions) / 3,
               "only ever refused:" << never_worked);

    ok(knl_close_all());
    BOOST_TEST(from<int>(knl_handle_count) == 0);
    const OpenDevice after;
    const knl_handle out = after.row({0, 0});
    ok(knl_call_launch(after.scaling(after.row({1, 2}), out, 3), 0));
    BOOST_TEST(OpenDevice::pixels(out) == (Doubles{3, 6}));
}

} // namespace kernlight::test::flat
