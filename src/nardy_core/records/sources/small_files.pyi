from collections.abc import Callable

def small_text(
    path: str, is_given: bool, is_plain: bool, largest: int, on_read: Callable[[int], object]
) -> tuple[str, bytes, bool] | None: ...
