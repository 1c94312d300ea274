#include "commands.hpp"

#include <kernlight/support/library.hpp>
#include <kernlight/support/text.hpp>

#include <QProcess>

namespace kernlight::cli {

void bench(const std::string& filter, bool as_json)
{
    constexpr int not_started = -2;
    constexpr int skipped = 77;
    const std::string program = support::to_utf8(support::own_folder() / "kernlight-benchmark");
    QStringList arguments{QString::fromStdString(filter)};
    if (as_json)
        arguments.append("--json");
    const int status = QProcess::execute(QString::fromStdString(program), arguments);
    if (status == not_started)
        throw Error(Result::unavailable, "cannot start " + support::in_quotes(program) +
                                             ": build Kernlight with KERNLIGHT_TESTS on and the CUDA "
                                             "Toolkit's headers, and install it with "
                                             "`cmake --install BUILD --component checks`");
    if (status == skipped)
        throw Error(Result::unavailable,
                    "the benchmarks need an NVIDIA GPU: `kernlight devices` says what is missing");
    if (status != 0)
        throw Error(Result::failed, "the benchmarks did not pass: their output says why");
}

} // namespace kernlight::cli
