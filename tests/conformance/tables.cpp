// Tables of measurements.
#include "suite.hpp"

namespace kernlight::test {

BOOST_AUTO_TEST_SUITE(tables)

namespace {
constexpr Column columns[] = {{"label", Unit::none}, {"area", Unit::area}};
}

BOOST_AUTO_TEST_CASE(a_new_table_has_no_columns_and_no_rows)
{
    const Measurements read = device().create_table().read();
    BOOST_TEST(read.columns.empty());
    BOOST_TEST(read.values.empty());
}

BOOST_AUTO_TEST_CASE(cells_written_on_the_device_are_read_by_column_and_row)
{
    const Table table = device().create_table();
    const Image cells = table.define(columns, 3);
    BOOST_TEST(cells.format() == Format::r64f);
    BOOST_TEST(cells.extent() == (Extent{2, 3}));
    cells.upload(Values{1, 0.1, 2, 0.2, 3, 0.3});

    const Measurements read = table.read();
    BOOST_TEST(read.rows() == 3U);
    BOOST_TEST(read.at(2, "area") == 0.3);
    BOOST_TEST((read.columns.at(1).unit == Unit::area));
    Values last(4);
    BOOST_TEST(table.get()->read(nullptr, 1, 2, last.data(), 4, wait_forever) == Result::ok);
    BOOST_TEST(same(last, {2, 0.2, 3, 0.3}));
}

BOOST_AUTO_TEST_CASE(an_unchanged_shape_keeps_its_cells_and_no_rows_have_none)
{
    const Table table = device().create_table();
    const Image cells = table.define(columns, 1);
    table.define(columns, 1).fill(5);
    BOOST_TEST(holds(cells, {5, 5}));

    BOOST_TEST(!table.define(columns, 0));
    BOOST_TEST(table.read().columns.size() == 2U);
    BOOST_TEST(table.read().rows() == 0U);
}

BOOST_AUTO_TEST_CASE(reading_past_the_table_or_into_the_wrong_count_is_refused)
{
    const Table table = device().create_table();
    table.define(columns, 3);
    Values values(8);
    Column column;
    BOOST_TEST(table.get()->read(nullptr, 2, 2, values.data(), 4, wait_forever) == Result::invalid_argument);
    BOOST_TEST(table.get()->read(nullptr, UINT64_MAX, 2, values.data(), 4, wait_forever) ==
               Result::invalid_argument);
    BOOST_TEST(table.get()->read(nullptr, 0, 3, values.data(), 5, wait_forever) == Result::invalid_argument);
    BOOST_TEST(table.get()->get_column(2, &column) == Result::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace kernlight::test
