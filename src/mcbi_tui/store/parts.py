"""The index's named parts: arrays, sparse matrices and JSON. Nothing is pickled."""

import io
import json
import zlib
from collections.abc import Callable
from typing import Any

import numpy as np

from mcbi_tui.errors import McbiError
from mcbi_tui.store.database import Database, damaged


class RebuiltError(McbiError):
    """Another process replaced the index that was being read."""


class Parts:
    """The parts of the index that the file held when this object was made."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.build: str | None = database.meta("build")

    def is_current(self) -> bool:
        return self._database.meta("build") == self.build

    def names(self) -> list[str]:
        return [name for (name,) in self._database.rows("SELECT name FROM parts ORDER BY name")]

    def __getitem__(self, name: str) -> Any:
        return self._read(name, _decode)

    def sparse_arrays(self, name: str) -> list[np.ndarray]:
        """A sparse part's shape, values, columns and row pointers, without waiting for SciPy."""
        return self._read(name, _arrays)

    def _read(self, name: str, decode: Callable[[str, bytes], Any]) -> Any:
        with self._database.transaction(write=False):
            self._require_current()
            found = self._database.rows(
                "SELECT kind, checksum, data FROM parts WHERE name = ?", name
            )
        if (
            not found
            or not isinstance(found[0][2], bytes)
            or zlib.crc32(found[0][2]) != found[0][1]
        ):
            raise damaged(self._database.path)
        kind, _, data = found[0]
        try:
            return decode(kind, data)
        except (ValueError, EOFError, TypeError, MemoryError):
            raise damaged(self._database.path) from None

    def __setitem__(self, name: str, value: Any) -> None:
        kind, data = _encode(value)
        with self._database.transaction():
            self._require_current()
            self._database.insert("parts", [(name, kind, zlib.crc32(data), data)], replace=True)

    def update(self, parts: dict[str, Any]) -> None:
        for name, value in parts.items():
            self[name] = value

    def _require_current(self) -> None:
        if not self.is_current():
            raise RebuiltError(f"{self._database.path} was rebuilt just now. Try again.")


def _encode(value: Any) -> tuple[str, bytes]:
    if isinstance(value, np.ndarray):
        kind, arrays = "array", [value]
    elif hasattr(value, "tocsr"):
        matrix = value.tocsr()
        columns = matrix.indices.astype(np.min_scalar_type(matrix.shape[1]))
        kind, arrays = "sparse", [np.array(matrix.shape), matrix.data, columns, matrix.indptr]
    else:
        return "json", json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
    buffer = io.BytesIO()
    for array in arrays:
        np.save(buffer, array, allow_pickle=False)
    return kind, buffer.getvalue()


def _arrays(kind: str, data: bytes) -> list[np.ndarray]:
    buffer = io.BytesIO(data)
    return [np.lib.format.read_array(buffer) for _ in range(1 if kind == "array" else 4)]


def _decode(kind: str, data: bytes) -> Any:
    if kind == "json":
        return json.loads(data)
    arrays = _arrays(kind, data)
    if kind == "array":
        return arrays[0]
    from scipy import sparse

    shape, values, columns, pointers = arrays
    matrix = sparse.csr_array(
        (values, columns.astype(pointers.dtype), pointers), shape=tuple(shape)
    )
    # SciPy's compiled loops trust the indices, and the file may be a stranger's.
    matrix.check_format()
    return matrix
