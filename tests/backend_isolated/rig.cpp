#include "rig.hpp"

#include "embedded/faults_knl.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

namespace kernlight::test {

Rig::Rig(const DeviceOptions& options)
    : isolated(open_device({}, options)),
      program(
          isolated.create_program(embedded::faults_knl, "faults.knl", {.desc{.flags = ProgramDesc::lazy}})),
      scale(program.kernel("scale")), wild(program.kernel("wild")), endless(program.kernel("endless"))
{
}

Image Rig::row(const Floats& values) const
{
    const Image image = isolated.create_image(Format::r32f, {std::ssize(values)});
    image.upload(values);
    return image;
}

bool Rig::works(float gain) const
{
    const Image out = isolated.create_image(Format::r32f, {3});
    scale(row({1, 2, 4}), out, gain);
    return out.download<float>() == Floats{gain, 2 * gain, 4 * gain};
}

void Rig::launch_wild_write() const
{
    const auto cell = [&] { return isolated.create_image(Format::r32i, {1}); };
    wild(cell(), cell(), std::int64_t{1} << 46);
}

void Rig::launch_endless_loop(const Queue& queue) const
{
    const auto cell = [&] { return isolated.create_image(Format::r32i, {1}); };
    endless.on(queue)(cell(), cell());
}

void Rig::kill_worker() const
{
    const auto worker = static_cast<pid_t>(isolated.worker_process());
    BOOST_TEST_REQUIRE(worker > 0);
    BOOST_TEST_REQUIRE(kill(worker, SIGKILL) == 0);
    siginfo_t ended{};
    waitid(P_PID, worker, &ended, WEXITED | WNOWAIT);
}

void Rig::stop_worker() const
{
    const auto worker = static_cast<pid_t>(isolated.worker_process());
    BOOST_TEST_REQUIRE(worker > 0);
    BOOST_TEST_REQUIRE(kill(worker, SIGSTOP) == 0);
    siginfo_t stopped{};
    waitid(P_PID, worker, &stopped, WSTOPPED);
}

void Rig::lose_and_recover() const
{
    kill_worker();
    isolated.recover();
}

Footprint footprint()
{
    std::ifstream maps("/proc/self/maps");
    std::size_t shared = 0;
    for (std::string line; std::getline(maps, line);)
        shared += line.find("memfd:kernlight") != std::string::npos;
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    const auto files = std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
    return {static_cast<std::size_t>(files), shared, pages * getpagesize()};
}

} // namespace kernlight::test
