"""The engine for programs in other languages. This package is not public: users run `nardy serve`.

`moves`, `hints`, `tables` and `reviews` each hold a request and its answer, which the command of that name shares.
Only `http` needs the `serve` extra.
"""
