from typing import final

HOST: str

@final
class Seats: ...
