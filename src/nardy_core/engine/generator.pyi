BUILDS: tuple[str, ...]
BUILD: str
