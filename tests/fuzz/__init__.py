"""Fuzz targets, which docs/testing.md describes. A target is a module with:

- `run(data)`, which tells whether the input got past validation, and raises only where it has found a bug;
- `seeds()`, inputs that get past it;
- optionally `WORDS` for libFuzzer's dictionary, `MAX_LENGTH` for its inputs,
  and `mutate(data, rng)` for changes that keep the input's structure.
"""

TARGETS = ("position", "notation", "ids", "mat", "sgf", "xg", "saves", "arrays")
