// The main function of every test program. `-- --device=SELECTOR` chooses the device under test, and makes
// the program report itself skipped where that backend is absent.
#define BOOST_TEST_NO_MAIN
#define BOOST_TEST_ALTERNATIVE_INIT_API
#include <boost/test/included/unit_test.hpp>

#include "support/helpers.hpp"

#include <iostream>

namespace {

constexpr int skipped = 77;

std::string absence_of(const std::string& selector)
{
    for (const kernlight::Backend& backend : kernlight::runtime().backends())
        if (backend.name() == selector.substr(0, selector.find(':')))
            return backend.absence();
    return {};
}

} // namespace

int main(int argc, char** argv)
try {
    // No test, and no program that it starts, may look for real cameras on USB or a network.
    kernlight::test::set_environment("KERNLIGHT_HIDE_CAMERAS", "aravis");
    constexpr std::string_view option = "--device=";
    for (int index = 1; index < argc; ++index) {
        if (!std::string_view(argv[index]).starts_with(option))
            continue;
        const std::string selector = argv[index] + option.size();
        if (const std::string absence = absence_of(selector); !absence.empty()) {
            std::cout << "SKIPPED on " << selector << ": " << absence << '\n';
            return skipped;
        }
        // Through the environment, so that the programs which a test starts use the same device.
        kernlight::test::set_environment("KERNLIGHT_DEVICE", selector);
        const kernlight::DeviceInfo info = kernlight::test::device().info();
        std::cout << "Testing on " << info.selector << " by " << info.vendor << ": " << info.name << '\n';
    }
    return boost::unit_test::unit_test_main([] { return true; }, argc, argv);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
