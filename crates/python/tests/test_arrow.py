import itertools
import json

import pyarrow as pa
import pytest
from conftest import FIXTURES, LINES, SEGMENT, WALLET, lines
from pyarrow import parquet
from test_signatures import lets_another_thread_run

from fastk1 import Error, RowError
from fastk1.silent_payments import Scanner

SCANNER = Scanner(*WALLET, backend="cpu", threads=3)
TABLE = parquet.read_table(SEGMENT)
ROWS = TABLE.to_pylist()


def lines_of(rows):
    return [line for row in rows for line in LINES if json.loads(line)["txid"] == row["txid"].hex()]


def typed(rows, binary=lambda size: pa.binary(), listed=pa.list_, integer=pa.int64()):  # noqa: B008
    columns = {"txid": binary(32), "height": integer, "tweak_key": binary(33), "outputs": listed(binary(32))}
    return pa.Table.from_pylist(
        rows, pa.schema(columns | {"vouts": listed(integer), "amounts": listed(pa.int64())})
    )


def test_arrow_gives_the_commands_lines():
    result = SCANNER.scan_arrow(TABLE)
    assert (lines(result), result.rows, result.covered) == (LINES, len(ROWS), None)
    assert SCANNER.scan_arrow(TABLE.slice(0, 0)).rows == 0


@pytest.mark.parametrize("name", ["v1/frigate.parquet", "duckdb/frigate.parquet"])
def test_frigates_table_gives_candidates(name):
    found = lines(SCANNER.scan_arrow(parquet.read_table(FIXTURES / name)))
    assert found == [line.partition(',"vout"')[0] + ',"candidate":true}' for line in LINES]


@pytest.mark.parametrize("listed", [pa.list_, pa.large_list, pa.list_view, pa.large_list_view])
@pytest.mark.parametrize(
    "binary",
    [
        lambda size: pa.binary(),
        lambda size: pa.large_binary(),
        lambda size: pa.binary_view(),
        lambda size: pa.dictionary(pa.int8(), pa.binary()),
        pa.binary,
    ],
)
def test_every_layout_is_read_in_every_slice(binary, listed):
    # The nulls outside the slices give each column a validity bitmap, which is then read at an offset.
    nulls = [dict.fromkeys(ROWS[0])] * 9
    table = typed(nulls + ROWS + nulls, binary, listed)
    for start, stop in itertools.combinations(range(len(ROWS) + 1), 2):
        assert lines(SCANNER.scan_arrow(table[9 + start : 9 + stop])) == lines_of(ROWS[start:stop])
    with pytest.raises(RowError, match=f"row {len(ROWS) + 1}: txid is null"):
        SCANNER.scan_arrow(table[9:])


def test_other_integers_fixed_lists_and_sliced_structs_are_read():
    for integer in (pa.int16(), pa.uint16(), pa.int32(), pa.uint32(), pa.uint64()):
        assert lines(SCANNER.scan_arrow(typed(ROWS, integer=integer))) == LINES
    row = next(row for row in ROWS if lines_of([row]))
    fixed = typed([dict.fromkeys(row), row], listed=lambda kind: pa.list_(kind, len(row["outputs"])))
    assert lines(SCANNER.scan_arrow(fixed[1:])) == lines_of([row])

    structs = pa.array([None, *ROWS], pa.struct(TABLE.schema))
    assert lines(SCANNER.scan_arrow(pa.chunked_array([structs[2:]]))) == lines_of(ROWS[1:])
    with pytest.raises(RowError, match="row 1: txid is null"):
        SCANNER.scan_arrow(pa.chunked_array([structs]))


def test_columns_are_found_by_name_in_any_order_and_case():
    table = TABLE.select(["outputs", "tweak_key", "height", "txid"]).append_column(
        "note", [["x"] * len(ROWS)]
    )
    found = lines(SCANNER.scan_arrow(table.rename_columns([name.upper() for name in table.column_names])))
    assert found == [line.partition(',"vout"')[0] + "}" for line in LINES]


def test_a_column_that_is_not_read_may_be_anything():
    odd = pa.field("note", pa.string(), metadata={b"\xff": b"\xfe"})
    assert lines(SCANNER.scan_arrow(TABLE.append_column(odd, [["x"] * len(ROWS)]))) == LINES


def test_rows_are_counted_across_batches_and_chunks():
    many = ROWS * (1100 // len(ROWS))
    tables = [TABLE[:0], typed(many), TABLE[:0], TABLE]
    batches = [pa.RecordBatch.from_pylist(table.to_pylist(), TABLE.schema) for table in tables]
    assert lines(SCANNER.scan_arrow(pa.RecordBatchReader.from_batches(TABLE.schema, batches))) == lines_of(
        many + ROWS
    )
    bad = pa.RecordBatch.from_pylist([ROWS[0] | {"tweak_key": b"\x02" + bytes(32)}], TABLE.schema)
    with pytest.raises(RowError) as caught:
        SCANNER.scan_arrow(
            pa.RecordBatchReader.from_batches(TABLE.schema, itertools.chain(batches, itertools.repeat(bad)))
        )
    assert caught.value.row == len(many + ROWS) + 1


@pytest.mark.parametrize("binary", [lambda size: pa.binary(), lambda size: pa.binary_view()])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"txid": b"short"}, "txid is not 32 bytes"),
        ({"height": None}, "height is null"),
        ({"height": -1}, "height is not an integer"),
        ({"height": 2**32}, "height is not an integer"),
        ({"tweak_key": None}, "tweak_key is null"),
        ({"tweak_key": bytes(32)}, "tweak_key is not 33, 64 or 65 bytes"),
        ({"tweak_key": b"\x02" + bytes(32)}, "tweak_key: .* not on the curve"),
        ({"outputs": None}, "outputs is null or empty"),
        ({"outputs": []}, "outputs is null or empty"),
        ({"outputs": [bytes(32), None]}, "outputs is null or empty"),
        ({"outputs": [bytes(8)]}, "an output is neither"),
        ({"vouts": [0] * 99}, "vouts and amounts"),
    ],
)
def test_a_bad_row_is_named(change, cause, binary):
    with pytest.raises(RowError, match=f"^the Arrow data, row 3: {cause}") as caught:
        SCANNER.scan_arrow(typed([*ROWS[:2], ROWS[2] | change, *ROWS[3:]], binary))
    assert caught.value.row == 3


def test_data_of_another_shape_is_refused():
    def with_outputs(values, kind):
        return TABLE.set_column(3, "outputs", pa.array([values] * len(ROWS), kind))

    for data, cause in [
        (TABLE.drop_columns("tweak_key"), "it has no column tweak_key"),
        (TABLE["txid"], "one column, not a table"),
        (with_outputs(["00"], pa.list_(pa.string())), "column outputs holds neither"),
        (with_outputs([1.0], pa.list_(pa.float64())), "column outputs holds neither"),
        (with_outputs([1], pa.list_(pa.int32())), "row 1: an output is neither"),
        (with_outputs(None, pa.null()), "row 1: outputs is null"),
    ]:
        with pytest.raises(Error, match=cause):
            SCANNER.scan_arrow(data)
    with pytest.raises(TypeError, match="a list is not Arrow data"):
        SCANNER.scan_arrow(ROWS)


def test_a_stream_that_fails_is_an_error_and_is_released():
    def batches():
        yield from typed(ROWS).to_batches()
        raise ValueError("the disk is gone")

    before = pa.total_allocated_bytes()
    SCANNER.scan_arrow(typed(ROWS))
    assert pa.total_allocated_bytes() == before
    with pytest.raises(OSError, match="may be missed: .*the disk is gone"):
        SCANNER.scan_arrow(pa.RecordBatchReader.from_batches(typed(ROWS).schema, batches()))


def test_a_capsule_is_scanned_once_and_without_the_gil():
    class Exported:
        def __init__(self):
            self.capsule = TABLE.__arrow_c_stream__()

        def __arrow_c_stream__(self):
            return self.capsule

    # They are exported beforehand, because pyarrow itself gives up the GIL to do that.
    once, *others = [Exported() for _ in range(501)]
    assert lets_another_thread_run(lambda: SCANNER.scan_arrow(others.pop()))
    assert lines(SCANNER.scan_arrow(once)) == LINES
    with pytest.raises(ValueError, match="consumed"):
        SCANNER.scan_arrow(once)
