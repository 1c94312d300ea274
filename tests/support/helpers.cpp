#include "support/helpers.hpp"

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <random>

#ifdef _WIN32
#include <windows.h>
#endif

namespace kernlight::test {

namespace fs = std::filesystem;
using boost::test_tools::assertion_result;

const Device& device()
{
    // Never destroyed: a driver may have shut down before static destructors run.
    static const Device* const shared = new Device(open_device());
    return *shared;
}

assertion_result fails(const std::function<void()>& action, Result code,
                       std::initializer_list<std::string_view> words)
{
    assertion_result result(false);
    try {
        action();
        result.message() << "it did not fail";
    } catch (const Error& error) {
        const std::string_view text = error.what();
        result = error.code() == code && std::ranges::all_of(words, [&](std::string_view word) {
                     return text.find(word) != std::string_view::npos;
                 });
        result.message() << "it failed with " << std::hex << static_cast<std::uint32_t>(error.code())
                         << std::dec << ": " << text;
    }
    return result;
}

fs::path data_folder()
{
    const char* folder = std::getenv("KERNLIGHT_TEST_DATA");
    return folder ? folder : "";
}

assertion_result runs_if(bool condition, boost::unit_test::test_unit_id test, std::string_view otherwise)
{
    if (!condition)
        std::cout << "SKIPPED "
                  << boost::unit_test::framework::get(test, boost::unit_test::TUT_ANY).full_name() << ": "
                  << otherwise << '\n';
    return condition;
}

assertion_result has_data(boost::unit_test::test_unit_id test)
{
    return runs_if(fs::is_directory(data_folder()), test,
                   "KERNLIGHT_TEST_DATA names no folder of sample images");
}

assertion_result may_fault(boost::unit_test::test_unit_id test)
{
    return runs_if(device().info().kind == DeviceKind::cpu || std::getenv("KERNLIGHT_TEST_FAULTS"), test,
                   "needs KERNLIGHT_TEST_FAULTS=1, and a GPU that nothing else uses");
}

void set_environment(const char* name, const std::string& value)
{
#ifdef _WIN32
    const fs::path wide = std::u8string(value.begin(), value.end());
    SetEnvironmentVariableW(fs::path(name).c_str(), value.empty() ? nullptr : wide.c_str());
#else
    if (value.empty())
        unsetenv(name);
    else
        setenv(name, value.c_str(), 1);
#endif
}

TemporaryFolder::TemporaryFolder() : folder_(fs::temp_directory_path() / u8"kernlight µ ")
{
    folder_ += std::to_string(std::random_device()());
    fs::create_directory(folder_);
}

TemporaryFolder::~TemporaryFolder()
{
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

std::string TemporaryFolder::path(const std::string& name) const
{
    fs::path entry = name.empty() ? folder_ : folder_ / std::u8string(name.begin(), name.end());
    const std::u8string text = entry.make_preferred().u8string();
    return {text.begin(), text.end()};
}

std::string TemporaryFolder::write(const std::string& name, std::string_view contents) const
{
    const fs::path file = folder_ / std::u8string(name.begin(), name.end());
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << contents;
    return path(name);
}

} // namespace kernlight::test
