"""Fuzz targets, which docs/testing.md describes. A target is a module with:

- `run(data)`, which tells whether the input got past validation, and raises only where it has found a bug;
- `seeds()`, inputs that get past it;
- optionally `WORDS` for libFuzzer's dictionary, `MAX_LENGTH` for its inputs, `USUAL_LENGTH` for most of them,
  and `mutate(data, rng)` for changes that keep the input's structure.
"""

TARGETS = ("position", "notation", "house_rules", "ids", "mat", "sgf", "xg", "saves", "arrays", "weights")

# Counting a Python branch costs far more than taking it. These modules still run, but do not guide the search.
_BESIDE_THE_READERS = ("_", "errors", "position", "table", "bots", "records.analysis", "records.sources.files")
UNTRACED = dict.fromkeys(("mat", "sgf", "xg"), _BESIDE_THE_READERS)
