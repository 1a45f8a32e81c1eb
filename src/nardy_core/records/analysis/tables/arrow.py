"""Arrow's tables and Parquet's files, as this package writes and reads them."""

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

__all__ = ["PACKED", "TAGS", "pa", "packed_rows", "parquet", "read_parquet", "table_of"]

VERSION = 3
PACKED = pa.binary(POSITION.itemsize)
TAGS = pa.map_(pa.string(), pa.string())
# These hardly ever repeat, and have no order worth noting.
_UNORDERED = ("before", "after", "position_key", "fingerprint")
_BATCH_ROWS = 1 << 14  # The writer is a tenth slower with its usual 1,024.


def table_of(rows: list[dict[str, Any]], columns: dict[str, Any]) -> Any:
    """`columns` gives each name's type. What a row lacks is null."""
    return pa.Table.from_pylist(rows, pa.schema(columns))


def parquet(table: Any) -> bytes:
    sink = pa.BufferOutputStream()
    plain = [name for name in table.column_names if name not in _UNORDERED]
    table = table.replace_schema_metadata({"nardy_tables": str(VERSION)})
    pq.write_table(
        table, sink, compression="zstd", use_dictionary=plain, write_statistics=plain, write_batch_size=_BATCH_ROWS
    )
    content: bytes = sink.getvalue().to_pybytes()
    return content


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
