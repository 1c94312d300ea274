#include "suite.hpp"

#include "embedded/common_cl.hpp"
#include "embedded/common_cu.hpp"

namespace kernlight::test {

namespace unit = boost::unit_test;
using boost::test_tools::assertion_result;

bool is_cuda(const Device& owner)
{
    return std::string_view(owner.info().selector).starts_with("cuda:");
}

assertion_result on_cuda(unit::test_unit_id test)
{
    return runs_if(is_cuda(), test, "needs another backend");
}

assertion_result on_opencl(unit::test_unit_id test)
{
    return runs_if(!is_cuda(), test, "needs another backend");
}

Program common_program(const Device& owner)
{
    return is_cuda(owner) ? owner.create_program(embedded::common_cu, "common.cu")
                          : owner.create_program(embedded::common_cl, "common.cl");
}

Kernel common(const std::string& name)
{
    // Never destroyed, like the device.
    static const Program* const program = new Program(common_program(device()));
    return program->kernel(name);
}

Kernel once(const Kernel& kernel)
{
    return kernel.in_groups({1}, {1});
}

Values times(Values values, double factor)
{
    for (double& value : values)
        value *= factor;
    return values;
}

assertion_result invalid(const std::function<void()>& action, std::initializer_list<std::string_view> words)
{
    return fails(action, Result::invalid_argument, words);
}

} // namespace kernlight::test
