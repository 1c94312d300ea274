// The one QApplication of the test program. Whether contexts share is fixed when it starts, so a test that
// needs them to runs the program again.
#include <boost/test/unit_test.hpp>

#include <QApplication>

#include <optional>

namespace {

struct Application {
    std::optional<QApplication> application;

    Application()
    {
        QApplication::setAttribute(Qt::AA_ShareOpenGLContexts,
                                   qEnvironmentVariableIsSet("KERNLIGHT_TEST_SHARE_CONTEXTS"));
        auto& suite = boost::unit_test::framework::master_test_suite();
        application.emplace(suite.argc, suite.argv);
        // Otherwise a slow machine takes the letters that are typed into a list for several searches.
        QApplication::setKeyboardInputInterval(600'000);
    }
};

} // namespace

BOOST_TEST_GLOBAL_FIXTURE(Application);
