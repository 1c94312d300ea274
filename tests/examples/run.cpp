#include "run.hpp"

#include "support/helpers.hpp"

#include <kernlight/support/library.hpp>

#include <fstream>
#include <sys/wait.h>

namespace kernlight::test {

namespace {

std::string shell_word(const std::string& text)
{
    std::string word = " '";
    for (const char letter : text)
        word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return word + "'";
}

std::string contents(const std::string& path)
{
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

} // namespace

Outcome run(const std::string& program, const std::vector<std::string>& arguments,
            const std::vector<std::string>& environment)
{
    const TemporaryFolder folder;
    std::string command = "exec env";
    for (const std::string& setting : environment)
        command += shell_word(setting);
    command += shell_word((support::own_folder() / program).string());
    for (const std::string& argument : arguments)
        command += shell_word(argument);
    command += " >" + shell_word(folder.path("output")) + " 2>" + shell_word(folder.path("errors"));
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(folder.path("output")),
            contents(folder.path("errors"))};
}

} // namespace kernlight::test
