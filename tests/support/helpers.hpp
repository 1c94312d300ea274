// What the test programs share.
#pragma once

#include <kernlight/kernlight.hpp>

#include <boost/test/unit_test.hpp>

#include <filesystem>
#include <functional>

namespace kernlight::test {

/// The device under test, opened on first use and shared by the program's tests.
const Device& device();

/// For BOOST_TEST: whether `action` throws Error with that code and with each of `words` in its text.
boost::test_tools::assertion_result fails(const std::function<void()>& action, Result code,
                                          std::initializer_list<std::string_view> words = {});

/// For boost::unit_test::precondition: `condition`, and a line that says so if the test is skipped.
boost::test_tools::assertion_result runs_if(bool condition, boost::unit_test::test_unit_id test,
                                            std::string_view otherwise);

/// Such a precondition. A real fault can leave a GPU unusable for others, so there it must be asked for.
boost::test_tools::assertion_result may_fault(boost::unit_test::test_unit_id test);

/// The folder of public sample images, from KERNLIGHT_TEST_DATA.
std::filesystem::path data_folder();
/// For boost::unit_test::precondition: skips the test, saying so, where that folder is absent.
boost::test_tools::assertion_result has_data(boost::unit_test::test_unit_id test);

/// An empty value removes the variable.
void set_environment(const char* name, const std::string& value);

/// A new folder, with a space and a non-ASCII letter in its name, that is removed with this object.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    /// The UTF-8 path of an entry; with no name, of the folder.
    std::string path(const std::string& name = {}) const;
    /// Writes a file, with the folders above it, and gives its path.
    std::string write(const std::string& name, std::string_view contents) const;

private:
    std::filesystem::path folder_;
};

} // namespace kernlight::test
