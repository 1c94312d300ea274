#include "pixels.hpp"

using namespace kernlight;
using namespace kernlight::test;

BOOST_AUTO_TEST_CASE(every_listed_operation_can_be_created_and_explains_itself)
{
    const std::vector<std::string> names = operations().names();
    BOOST_TEST(names.size() >= 2U);
    for (std::uint32_t index = 0; index < names.size(); ++index) {
        const Kernel kernel = operation(device(), names[index]);
        BOOST_TEST(kernel.name() == names[index]);
        BOOST_TEST(device_of(kernel).get() == device().get());
        BOOST_TEST(!operations().summary(index).empty());
        for (const Parameter& parameter : kernel.parameters())
            BOOST_TEST(!parameter.summary.empty(), names[index] << " explains " << parameter.name);
    }
    BOOST_TEST(operations().summary(static_cast<std::uint32_t>(names.size())).empty());
}

BOOST_AUTO_TEST_CASE(an_unknown_name_lists_the_operations_there_are)
{
    BOOST_TEST(fails([] { operation(device(), "gauss"); }, Result::not_found,
                     {"'gauss'", "gaussian", "statistics"}));
}

BOOST_AUTO_TEST_CASE(an_operation_needs_a_device)
{
    BOOST_TEST(fails([] { operation({}, "gaussian"); }, Result::invalid_argument, {"device"}));
}
