#include "commands.hpp"

#include <kernlight/support/library.hpp>
#include <kernlight/support/text.hpp>

#include <QProcess>

namespace kernlight::cli {

void bench(const std::string& filter)
{
    constexpr int not_started = -2;
    const std::string program = support::to_utf8(support::own_folder() / "kernlight-benchmark");
    const int status = QProcess::execute(QString::fromStdString(program), {QString::fromStdString(filter)});
    if (status == not_started)
        throw Error(Result::unavailable, "cannot start " + support::in_quotes(program) +
                                             ": build Kernlight with KERNLIGHT_TESTS on and the CUDA "
                                             "Toolkit's headers, and install it with "
                                             "`cmake --install BUILD --component checks`");
    if (status != 0)
        throw Error(Result::failed, "the benchmarks did not pass: their output says why");
}

} // namespace kernlight::cli
