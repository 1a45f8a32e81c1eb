table: object
addresses: dict[str, int]
constants: dict[str, int]

def load_networks() -> None: ...
