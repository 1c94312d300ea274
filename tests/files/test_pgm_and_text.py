"""PGM files, and matrices of numbers as text."""
import re

import numpy as np
import pytest
from PIL import Image

from stacks import FORMATS, Refused, noise, read, refused, same, write

VALUES = np.array([[1.5, -2.25, 1200.125], [0, 7, 0.001]], "f4")


def saved(tmp_path, contents):
    path = tmp_path / "größe 1.dat"
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return path


@pytest.mark.parametrize("dtype", ["u1", "u2"])
def test_pillow_opens_a_written_pgm(tmp_path, dtype):
    pixels = noise((1, 1, 1, 5, 7, 1), dtype)
    path = write(tmp_path / "a.pgm", pixels)
    same(np.array(Image.open(path)), pixels)
    np.testing.assert_array_equal(read(path).pixels, pixels)


@pytest.mark.parametrize("contents, sample_type, values", [
    (b"P5 2 1 4095\n\x0f\xff\x01\xa3", "uint12", [4095, 419]),
    (b"P5\n# by a camera\n2 # wide\n1\n255\n\n \n", "uint8", [10, 32]),
    (b"P5\r\n2 1\r\n255\r\n\x07\x09", "uint8", [7, 9]),
    (b"P5 2 1 255\r\n\x09", "uint8", [10, 9]),
    (b"P2\r\n2 2\r\n1023\r\n0 1023\r\n 5\t6", "uint10", [[0, 1023], [5, 6]]),
    (b"P5 2 1 255\n\x01\x02P5 2 1 255\n\x03\x04", "uint8", [[1, 2], [3, 4]])])
def test_a_pgm_gives_its_counts_unscaled(tmp_path, contents, sample_type, values):
    stack = read(saved(tmp_path, contents))
    assert (stack.sample_type, stack.pixels.squeeze().tolist()) == (sample_type, values)


@pytest.mark.parametrize("contents, cause", [
    (b"P5 60000 60000 65535\n12", "cut short"), (b"P2 60000 60000 255\n1 2", "cut short"),
    (b"P5 2 1", "cut short before its greatest value"), (b"P5 0 1 255\n", "width is no number"),
    (b"P5 2 1 65536\n1234", "greatest value is no number"), (b"P5 1 1 4095\n\xff\x0f", "lowest byte first"),
    (b"P5 2 1 255\n123", "size is wrong"), (b"P2 2 1 9 1 2 3", "more follows"),
    (b"P2 2 1 9 1 10", "no number from 0 to 9"), (b"P5 1 1 255\n1P5 2 1 255\n12", "picture 2")])
def test_a_damaged_pgm_is_refused_by_its_cause(tmp_path, contents, cause):
    refused(saved(tmp_path, contents), cause)


@pytest.mark.parametrize("text", [
    "1.5,-2.25,1200.125\n0,7,0.001\n",
    "1.500\t-2.250\t1200.125\r\n0.000\t7.000\t0.001\r\n",
    "1,500\t-2,250\t1200,125\r0,000\t7,000\t0,001",
    "\ufeff1,5;-2,25;1.200,125\r\n;;\r\n\r\n0;+7;1E-03\r\n\x1a",
    'sep=,\nBeam profile 7, Größe,,\nx,y,z\n\n1.5, -2.25, "1,200.125",\n0, 7, .001,\n',
    '"1,5","-2,25","1200,125"\n"0","7","0,001"\n',
    "# 2 3\n  1,5   -2,25 1200,125\n  0     7     0,001 \n",
    "Exposure;12,5;ms;gain;x\n;1.5;-2.25;1200.125\n;0;7;0.001\n",
    "Größe\n1.5,-2.25,1200.125\n0,7,0.001\n".encode("latin-1")])
def test_a_matrix_is_the_same_however_it_was_saved(tmp_path, text):
    stack = read(saved(tmp_path, text))
    assert stack.format == "r32f"
    same(stack.pixels, VALUES)


@pytest.mark.parametrize("text, name, values", [
    ("0 65535", "r16", [0, 65535]), ("-1 5", "r32i", [-1, 5]), ("1 65536", "r32i", [1, 65536]),
    ("1 9007199254740993", "r64i", [1, 9007199254740993]), ("0.5 16777217", "r64f", [0.5, 16777217]),
    ("0.5 123456790", "r64f", [0.5, 123456790]), ("1 0.123456789", "r64f", [1, 0.123456789]),
    ("1 1e39", "r64f", [1, 1e39]), ("1 1.23456e-44", "r64f", [1, 1.23456e-44]),
    ("1 0.100000001", "r32f", [1, 0.1]), ("NaN -Inf", "r32f", [np.nan, -np.inf]),
    ("1,250;3", "r32f", [1.25, 3]), ("1.250\t3.000", "r32f", [1.25, 3]),
    ("1,250\t1,000,000", "r32i", [1250, 1000000]), ("1\n2,5", "r32f", [1, 2.5]), ("1, 25", "r16", [1, 25]),
    ("nm\n1370,0000\n1370,1250\n", "r32f", [1370, 1370.125]),
    ("0,5\n1\n1,5", "r32f", [0.5, 1, 1.5]), ("0,5;\n1,25;", "r32f", [0.5, 1.25]),
    ("790,5\n791\n791,05", "r32f", [790.5, 791, 791.05])])
def test_a_matrix_gets_a_format_that_keeps_every_digit(tmp_path, text, name, values):
    stack = read(saved(tmp_path, text))
    assert stack.format == name
    same(stack.pixels, np.array(values, FORMATS[name][0]))


@pytest.mark.parametrize("text, cause", [
    ("7\t8\n1,234\t5\n", "line 2 has '1,234', whose comma may mark decimals or thousands: write"),
    ("7;1.234\n", "line 1 has '1.234', whose point may"),
    ("\n1,5\n2,25\n", "line 2 has '1,5', which may be two"),
    ("790,125\n790,25\n791\n", "one with a decimal comma"), ("007,012\n130,005\n", "which may be two"),
    ("10\t2.000\n", "line 1 has '2.000', whose point may"),
    ("1.5;2\n2,5;3\n", "line 1 has '1.5' and line 2 has '2,5'"),
    ("1,2,3\r\n\r\n4,5", "line 3 has 2 numbers, but line 1 has 3: the file is cut short"),
    ("1,2,3\n4,,6\n", "line 2 has an empty cell"), ("1\t\t3\n4\t5\t6\n", "line 1 has an empty cell"),
    (",2,3\n4,5,\n", "line 1 has an empty cell"), ("1,2,3\n4,5,#DIV/0!\n", "line 2 has '#DIV/0!'"),
    ("#N/A,2,3\n4,5,6\n", "line 1 has '#N/A'"), (",2,3\n4,5,6\n", "line 1 starts with an empty"),
    ("file,min,max\na.tif,1,2\n", "line 2 has 'a.tif'"), ("1 2\n3 1e999\n", "line 2 has '1e999'"),
    ("0.5 9007199254740993", "no format holds all its digits"), ("1 2\n".encode("utf-16"), "UTF-16"),
    ("only words\n", "none of TIFF.*--raw-size and --raw-format")])
def test_a_matrix_that_is_ambiguous_or_damaged_is_refused_by_its_line(tmp_path, text, cause):
    refused(saved(tmp_path, text), cause)


@pytest.mark.parametrize("value", ["#DIV/0!", "#N/A", "#NAME?", "#WERT!", "#NV", "Err:502", "NA", "####"])
@pytest.mark.parametrize("separator", "\t,; ")
def test_a_row_of_error_values_is_no_title(tmp_path, value, separator):
    for text, line in [("1 X X\n4 5 6\n", 1), ("Title\nX X X\n4 5 6\n", 2), ("1 2 3\nX X X\n", 2)]:
        path = saved(tmp_path, text.replace(" ", separator).replace("X", value))
        refused(path, f"line {line} has '{re.escape(value)}'")


@pytest.mark.parametrize("text, cause", [
    ("#N/A\n4,5,6\n", "line 1 has '#N/A', which is a spreadsheet's error value"),
    ("1,,,,5\n1,2,3,4,5\n", "line 1 has an empty cell"),
    ("1 234\n2 000\n", "line 2 has '2 000', whose spaces may part cells or mark thousands"),
    ("1 234\n2 345\n", "line 2 has '2 345', whose spaces"),
    ("1 234,5\n", "line 1 has '1 234,5', whose spaces"),
    ("1 234 2 000\n", "whose spaces"), ("1 234\t2 000\n", "line 1 has '1 234', whose thousands"),
    ("1 234\t2 000\n5\t6\n", "line 1 has '1 234', whose thousands"),
    ("5;6\n7;1 234,5\n", "line 2 has '1 234,5', whose thousands"),
    ("1\u00a0234;2\u202f000\n5;6\n", "line 1 .* whose thousands"),
    ("1'234\n5\n", "line 1 .* whose thousands"),
    (",0,1\n0,5,6\n1,7,8\n", "line 1 starts with an empty cell.*first column.*index=False"),
    ("\t0\n0\t5\n", "line 1 starts with an empty"), (",a,b\n0,5,6\n", "line 1 starts with an empty")])
def test_what_a_spreadsheet_adds_is_refused_by_its_cause(tmp_path, text, cause):
    refused(saved(tmp_path, text), cause)


@pytest.mark.parametrize("title", ["", "#COLUMNS\n########\nFilter None\nObjective NA 1.4 oil\n"])
@pytest.mark.parametrize("rows", ["12 200\n0 255", "12 200 130\n99 100 255", "001 020\n255 000",
                                  "100 020 003 004 005", "300 400 500 600 700", "1 300\n2 3000"])
def test_ordinary_matrices_with_spaces_are_read(tmp_path, title, rows):
    values = np.array([[int(cell) for cell in row.split()] for row in rows.split("\n")])
    same(read(saved(tmp_path, title + rows)).pixels, values)


def test_a_line_without_end_is_refused_within_the_memory(tmp_path):
    refused(saved(tmp_path, b"1," * 17_000_000), "line 1 is longer than the limit")


@pytest.mark.parametrize("name", [name for name, (_, samples) in FORMATS.items() if samples == 1])
@pytest.mark.parametrize("suffix, separator, width", [("csv", ",", 7), ("CSV", ",", 2), ("txt", "\t", 1)])
def test_a_written_matrix_has_every_digit(tmp_path, name, suffix, separator, width):
    pixels = noise((1, 1, 1, 5, width, 1), FORMATS[name][0])
    path = write(tmp_path / f"a.{suffix}", pixels)
    same(np.loadtxt(path, pixels.dtype, delimiter=separator), pixels)
    same(read(path).pixels, pixels)


@pytest.mark.parametrize("name, shape, dtype, cause", [
    ("a.pgm", (1, 1, 1, 5, 7, 1), "f4", "cannot hold r32f"), ("a.csv", (1, 2, 1, 5, 7, 1), "u1", "2 slices"),
    ("a.tsv", (1, 1, 1, 5, 7, 4), "u1", "cannot hold rgba8")])
def test_what_they_cannot_hold_is_refused(tmp_path, name, shape, dtype, cause):
    with pytest.raises(Refused, match=cause):
        write(tmp_path / name, noise(shape, dtype))
