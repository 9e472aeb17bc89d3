"""The file in which the copies of one bot leave records for each other."""

import contextlib
import marshal
import os
from typing import Any, Optional

from . import outside

LENGTH_BYTES = 4


class SharedFile:
    """Where there is no such file, it stays empty."""

    def __init__(self, path: Optional[str]) -> None:
        self._file: Optional[int] = None
        self._offset = 0
        with contextlib.suppress(OSError), outside.paused():
            # In a container, the path may lead to some other file.
            if path and os.readlink(path).startswith("/memfd:notakto"):
                self._file = os.open(path, os.O_RDWR | os.O_APPEND)

    def append(self, record: Any) -> None:
        """Raises ValueError unless it is plain data."""
        if self._file is not None:
            data = marshal.dumps(record)
            os.write(self._file, len(data).to_bytes(LENGTH_BYTES, "little") + data)

    def news(self) -> list[Any]:
        """The records that have come since the last call."""
        if self._file is None:
            return []
        data = os.pread(self._file, os.fstat(self._file).st_size - self._offset, self._offset)
        start, records = 0, []
        while (body := start + LENGTH_BYTES) <= len(data):
            end = body + int.from_bytes(data[start:body], "little")
            if end > len(data):
                break
            records.append(marshal.loads(data[body:end]))
            start = end
        self._offset += start
        return records
