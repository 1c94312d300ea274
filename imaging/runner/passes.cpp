#include "passes.hpp"

namespace kernlight::imaging {

namespace {

Operand own_operand(Format format, const Extent& extent, Image pixels)
{
    const Argument argument = pixels ? to_argument(pixels) : Argument();
    return {{.format = format, .extent = extent}, argument, std::move(pixels), true};
}

support::CellRule::Form cell_form_for(Arithmetic arithmetic)
{
    return arithmetic == Arithmetic::pair ? support::CellRule::Form::pair : support::CellRule::Form::number;
}

} // namespace

Argument Passes::passed_cell(Index index, support::CellRule::Form form, float least, bool rounds_down) const
{
    support::CellParts cell = support::parts_for(signature_, index, argument(index));
    cell.rule.narrow(double{least}, double{FLT_MAX});
    cell.rule.form = form;
    cell.rule.rounds_down = rounds_down ? 1 : 0;
    return to_argument(passed_cells_.emplace_back(support::make_cell(std::move(cell))));
}

Argument Passes::real(Index index, Arithmetic arithmetic, float least) const
{
    return is_cell(index) ? passed_cell(index, cell_form_for(arithmetic), least)
                          : imaging::real(arithmetic, number(index).value_or(0));
}

Argument Passes::real_rounded_down(Index index, Arithmetic arithmetic, float least) const
{
    return is_cell(index) ? passed_cell(index, cell_form_for(arithmetic), least, true)
                          : imaging::real(arithmetic, std::floor(number(index).value_or(0)));
}

Argument Passes::real64(Index index) const
{
    return is_cell(index) ? passed_cell(index, support::CellRule::Form::bits, -FLT_MAX)
                          : kernlight::to_argument(imaging::real64(number(index).value_or(0)));
}

Passes::CellColumn Passes::column_of(Index cell) const
{
    if (!queue_)
        return {own_operand(Format::r64f, {1}, {})};
    const support::CellParts parts = support::parts_for(signature_, cell, argument(cell));
    const auto table = query<support::ITableInternals>(parts.table.get());
    if (!table || device_of(Table(parts.table)).get() != kernels().device().get())
        refuse(cell, "is a cell of another device's table");
    Ref<IImage> found;
    std::uint32_t column = 0;
    check(table->find_cell(support::make_cell(parts).get(), &column, found.put()), table.get());
    const Image pixels(std::move(found));
    const Extent shape = pixels.extent();
    const auto row = static_cast<std::int64_t>(parts.row);
    return {own_operand(Format::r64f, shape, pixels), row * shape.width + column, shape.width,
            shape.height - row};
}

void Passes::launch_list(const Kernel& pass, std::span<const Argument> arguments, const Extent& extent) const
{
    if (!is_wanted_())
        return;
    const LaunchDesc desc{.extent = extent};
    IKernel* const raw = pass.get();
    const auto count = static_cast<std::uint32_t>(arguments.size());
    check(queue_ ? raw->launch(queue_.get(), &desc, arguments.data(), count)
                 : raw->prepare(&desc, arguments.data(), count),
          raw);
}

Operand Passes::intermediate(Format format, const Extent& extent) const
{
    return own_operand(format, extent, queue_ ? queue_.borrow_image(format, extent) : Image());
}

Operand Passes::zeros(Format format, const Extent& extent) const
{
    Operand operand = intermediate(format, extent);
    if (queue_)
        operand.owned.fill(0, queue_);
    return operand;
}

Operand Passes::cells(const Table& table, std::span<const Column> columns, std::int64_t rows) const
{
    return own_operand(Format::r64f, {std::ssize(columns), rows},
                       queue_ ? table.define(columns, static_cast<std::uint64_t>(rows)) : Image());
}

void Passes::read(const Operand& row, std::span<std::uint32_t> numbers) const
{
    if (queue_)
        row.image().download_to(numbers, {{}, queue_});
}

Operand Passes::output_rescaling_alpha(Index input, Index output, std::int64_t terms)
{
    const Operand& out = image(output);
    const float opaque_in_result = opaque(image(input).format) * static_cast<float>(terms);
    if (image(input).channels() < 4 || out.channels() < 4 || opaque_in_result == opaque(out.format))
        return out;
    Operand colours = intermediate(Format::rgba32f, out.extent);
    alpha_pass_ = {colours, colours, opaque_in_result, output};
    return colours;
}

Operand Passes::output_keeping_alpha(Index input, Index output, Index choice)
{
    const Operand& out = image(output);
    if (image(input).channels() < 4 || word(choice) != "keep")
        return out;
    Operand colours = intermediate(out.format, out.extent);
    alpha_pass_ = {colours, image(input), opaque(image(input).format), output};
    return colours;
}

void Passes::finish() const
{
    if (!alpha_pass_)
        return;
    const auto& [colours, alphas, opaque_in_alphas, output] = *alpha_pass_;
    launch(kernel("alpha.knl", "put_alpha"), colours, alphas, image(output), opaque_in_alphas,
           opaque(image(output).format));
}

} // namespace kernlight::imaging
