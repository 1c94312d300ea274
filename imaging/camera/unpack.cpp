#include "runner/operation.hpp"

#include <algorithm>

namespace kernlight::imaging::unpack_operation {

enum : Index { src, dst, packing, width, height };

/// That a pixel takes in the bytes.
int bits(const OperationCall& call)
{
    return call.word(packing) == "Mono10p" ? 10 : 12;
}

ImageDesc output(const OperationCall& call, Index /*output*/)
{
    const Operand& in = call.source(src);
    if (in.format != Format::r8)
        call.refuse(src, std::string("must be the camera's bytes as r8, but is ") + traits(in.format).name);
    const std::int64_t held = in.extent.width * 8 / bits(call);
    const Extent extent{call.integer_or(width, std::max<std::int64_t>(held, 1)),
                        call.integer_or(height, in.extent.height), in.extent.depth};
    const bool rows_run_on = extent.height != in.extent.height;
    if (rows_run_on && (in.extent.height != 1 || !call.given(width)))
        call.refuse(height, "differs from that of 'src', which is " + to_string(in.extent) +
                                ": that needs a 'src' of one row, and 'width'");
    const Extent in_a_row{extent.width, rows_run_on ? extent.height : 1};
    if (in_a_row.width * in_a_row.height > held)
        call.refuse(src, "has rows of " + std::to_string(in.extent.width) + " bytes, which hold " +
                             std::to_string(held) + " pixels of " + std::string(call.word(packing)) +
                             ", not " + to_string(in_a_row));
    return {.format = Format::r16, .extent = extent};
}

/// Bytes have no pixel size to pass on.
void describe(const OperationCall& call, Effects& effects)
{
    effects.reach(Effects::anywhere, call.given(height) ? Effects::anywhere : 0, 0);
}

void run(Passes& passes)
{
    const Operand& out = passes.image(dst);
    if (out.format == Format::r8)
        passes.refuse_format(dst, "which cannot hold the values: make it r16");
    const bool rows_run_on = out.extent.height != passes.image(src).extent.height;
    const int low_bits = passes.word(packing) == "Mono12Packed"   ? 4
                         : passes.word(packing) == "Mono10Packed" ? 2
                                                                  : 0;
    passes.launch(passes.kernel("unpack.knl", "unpack"), passes.image(src), out, bits(passes), low_bits,
                  rows_run_on ? out.extent.width : 0);
}

Operation definition()
{
    return {
        .group = Group::camera,
        .summary = "Unpacks a camera's packed 10- or 12-bit pixels into r16",
        .parameters = {image_parameter("src", Direction::in,
                                       "The bytes as r8: a row for each row, or one for a whole frame"),
                       image_parameter("dst", Direction::out, "The pixels, from 0 to 1023 or 4095"),
                       choice_parameter("packing", "Mono10p|Mono12p|Mono12Packed|Mono10Packed",
                                        "The camera's pixel format"),
                       side_parameter("width",
                                      "Pixels in a row; if left out, as many as a row of 'src' holds"),
                       side_parameter("height",
                                      "Rows of a frame that lies in one row of 'src'; needs 'width'")},
        .output = output,
        .describe = describe,
        .run = run,
    };
}

} // namespace kernlight::imaging::unpack_operation
