"""The sizes past which input is refused."""

MAX_ROWS = 50_000_000
MAX_COLUMNS = 2_000_000
MAX_CLASSES = 4_096
MAX_CATEGORIES = 100_000
#: Of a data file, after decompression.
MAX_FILE_BYTES = 2**28
#: Of the frame that a data file gives. A small sparse file can stand for a huge one.
MAX_FILE_CELLS = 200_000_000


def check_limit(count: int, limit: int, subject: str, unit: str, remedy: str = "") -> None:
    """Refuse a `subject` that has more than `limit` of something."""
    if count > limit:
        raise ValueError(
            f"{subject} has {count:,} {unit}; the limit is {limit:,}. {remedy}".strip()
        )
