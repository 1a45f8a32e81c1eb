PATHS: tuple[str, ...]
PATH: str
