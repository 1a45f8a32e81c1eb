"""Arrow's tables and Parquet's files, as this package writes and reads them."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy_core._extras import needs_extra
from nardy_core.batch import POSITION
from nardy_core.records._errors import RecordError

with needs_extra("parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

__all__ = ["PACKED", "nullable", "pa", "packed_rows", "parquet", "read_parquet", "table_of", "tags_column"]

VERSION = 3
PACKED = pa.binary(POSITION.itemsize)
# These hardly ever repeat, and have no order worth noting.
_UNORDERED = ("before", "after", "position_key", "fingerprint")
_BATCH_ROWS = 1 << 14  # The writer is a tenth slower with its usual 1,024.


def table_of(rows: list[dict[str, Any]], columns: dict[str, Any]) -> Any:
    """`columns` gives each name's type. What a row lacks is null."""
    return pa.Table.from_pylist(rows, pa.schema(columns))


def nullable(field: NDArray[np.signedinteger], kind: Any) -> Any:
    """A column from a field of Rows."""
    is_null = field == np.iinfo(field.dtype).min
    return pa.array(field.copy(), mask=is_null if is_null.any() else None).cast(kind)


def tags_column(tags: Sequence[Mapping[str, str]]) -> Any:
    names, values = [name for own in tags for name in own], [value for own in tags for value in own.values()]
    offsets = pa.array([0, *accumulate(map(len, tags))], pa.int32())
    return pa.MapArray.from_arrays(offsets, pa.array(names, pa.string()), pa.array(values, pa.string()))


def parquet(table: Any, *, queried: Sequence[str] | None = None) -> Any:
    """A buffer that holds the file. If `queried` is given, only those columns get statistics."""
    sink, ordered = pa.BufferOutputStream(), [name for name in table.column_names if name not in _UNORDERED]
    with pq.ParquetWriter(
        sink,
        table.schema,
        compression="zstd",
        use_dictionary=ordered,
        write_statistics=queried or ordered,
        write_batch_size=_BATCH_ROWS,
        store_schema=False,  # So a column that is given as a dictionary reads back as its values.
    ) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({"nardy_tables": str(VERSION)})
    return sink.getvalue()


def read_parquet(path: Path) -> Any:
    # Arrow's threads would be running when the workers are forked.
    return pq.ParquetFile(pa.BufferReader(path.read_bytes())).read(use_threads=False)


def packed_rows(column: Any) -> NDArray[np.void]:
    array = column if isinstance(column, pa.Array | pa.ChunkedArray) else pa.array(column)
    array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
    try:
        array = array.cast(PACKED)
    except pa.ArrowException as error:
        raise RecordError(f"not a column of packed positions: {error}") from None
    if array.null_count:
        raise RecordError(f"the column has {array.null_count} nulls, which are no positions")
    if not len(array):
        return np.empty(0, POSITION)
    return np.frombuffer(array.buffers()[1], POSITION, len(array), array.offset * POSITION.itemsize)
