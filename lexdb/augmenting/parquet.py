"""Parquet. Rows are copied as Arrow data, so that every column keeps its type."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from lexdb.augmenting.parquet_metadata import with_mark
from lexdb.augmenting.table import Batch, Columns, Write
from lexdb.errors import InputError, import_extra

# These were all set by eye.
_BATCH_ROWS = 256
_BATCH_BYTES = 2**23
_READ_BYTES = 2**20  # how much of a column is read at a time
_GROUP_BYTES = 2**25  # how much is held in memory and then written as one row group

_CODECS = ("SNAPPY", "GZIP", "BROTLI", "ZSTD", "LZ4")  # those that pyarrow writes


class ParquetTable:
    """The table in an uncompressed `file`, which errors call `name`."""

    def __init__(self, file: Path, name: Path, columns: Columns, variants: int) -> None:
        self._arrow = import_extra("pyarrow", "formats")
        self._parquet = import_extra("pyarrow.parquet", "formats")
        self._file, self._name = file, name
        with self._opened() as source:
            self._metadata, schema = source.metadata, source.schema_arrow
        if (column := columns.find_text(schema.names)) is None:
            raise columns.missing(schema.names, name)
        columns.check_mark(schema.names, name)
        self._column = column
        field = schema.field(column)
        kind = self._text_type(field, self._metadata.num_rows * (variants + 1))
        self._schema = (
            schema.set(column, field.with_type(kind))
            .append(self._arrow.field(columns.mark, self._arrow.bool_()))
            .with_metadata(with_mark(schema.metadata or {}, columns.mark))
        )

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        try:
            with self._parquet.ParquetFile(
                self._file,
                buffer_size=_READ_BYTES,
                pre_buffer=False,
                coerce_int96_timestamp_unit="us",  # as nanoseconds, years after 2262 would wrap
            ) as source:
                yield source
        except (self._arrow.ArrowException, OSError, UnicodeError) as error:
            cause = " ".join(str(error).split()).rstrip(".")
            raise InputError(f"Cannot read {self._name} as Parquet: {cause}. Check it.") from error

    def _text_type(self, field: Any, most_rows: int) -> Any:
        """The column's own type, unless it is a dictionary that could run out of codes."""
        arrow, kind = self._arrow, field.type
        is_dictionary = arrow.types.is_dictionary(kind)
        values = kind.value_type if is_dictionary else kind
        if values not in (arrow.string(), arrow.large_string(), arrow.string_view(), arrow.null()):
            raise InputError(
                f"{self._name}: the column {field.name!r} holds {values}, not text. "
                "Check --text-column."
            )
        if is_dictionary and kind.bit_width < 32 and most_rows >= 2 ** (kind.bit_width - 1):
            return arrow.dictionary(arrow.int32(), values, kind.ordered)
        return kind

    def count_rows(self) -> int:
        return int(self._metadata.num_rows)

    def can_hold(self, text: str) -> bool:
        return True

    def notes(self) -> list[str]:
        return []

    def batches(self) -> Iterator[Batch]:
        with self._opened() as source:
            # Arrow cannot read a nested dictionary across two row groups.
            for group in range(source.num_row_groups):
                for rows in source.iter_batches(
                    self._batch_rows(group), [group], use_threads=False
                ):
                    yield Batch(rows.column(self._column).to_pylist(), rows)

    def _batch_rows(self, group: int) -> int:
        """Fewer rows are read at once if they are large, as those with pictures are."""
        sizes = self._metadata.row_group(group)
        fitting: int = _BATCH_BYTES * sizes.num_rows // max(sizes.total_byte_size, 1)
        return max(1, min(_BATCH_ROWS, fitting))

    def _with_new_rows(self, batch: Batch, versions: list[list[str]]) -> Any:
        origins, texts, marks = [], [], []
        for row, (text, new) in enumerate(zip(batch.texts, versions, strict=True)):
            origins += [row] * (1 + len(new))
            texts += [text, *new]
            marks += [False] + [True] * len(new)
        columns = [
            self._arrow.array(texts, self._schema.types[i])
            if i == self._column
            else self._taken(column, origins)
            for i, column in enumerate(batch.rows.columns)
        ]
        return self._arrow.record_batch([*columns, self._arrow.array(marks)], schema=self._schema)

    def _taken(self, column: Any, rows: list[int]) -> Any:
        try:
            return column.take(rows)
        except self._arrow.ArrowNotImplementedError:  # a view of strings can only be sliced
            return self._arrow.concat_arrays([column.slice(row, 1) for row in rows])

    def _codec(self) -> str:
        if not self._metadata.num_row_groups:
            return "NONE"
        codec: str = self._metadata.row_group(0).column(0).compression
        return codec if codec in _CODECS else "NONE"

    @contextmanager
    def writing(self, out: BinaryIO) -> Iterator[Write]:
        held: list[Any] = []
        size = 0

        def write_group() -> None:
            nonlocal size
            if held:
                writer.write_table(self._arrow.Table.from_batches(held))
            held.clear()
            size = 0

        def write(batch: Batch, versions: list[list[str]]) -> None:
            nonlocal size
            held.append(self._with_new_rows(batch, versions))
            size += held[-1].nbytes
            if size >= _GROUP_BYTES:
                write_group()

        has_old_times = any(column.physical_type == "INT96" for column in self._metadata.schema)
        with self._parquet.ParquetWriter(
            out,
            self._schema,
            compression=self._codec(),
            use_deprecated_int96_timestamps=has_old_times,
        ) as writer:
            yield write
            write_group()
