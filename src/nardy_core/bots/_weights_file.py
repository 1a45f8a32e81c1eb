"""The `.npz` file that holds a network. docs/weights.md describes it."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from nardy_core._atomic import whole_file
from nardy_core.bots._layers import (
    MOST_LATER_UNITS,
    MOST_LAYERS,
    MOST_UNITS,
    RESULTS,
    SCOUT_SLOTS,
    SLOT_INPUTS,
    SLOTS,
    Layer,
    Weights,
    WeightsError,
    inputs_from_rows,
    rows_from_inputs,
)
from nardy_core.errors import excerpt

Arrays: TypeAlias = Mapping[str, NDArray[Any]]

VERSION = 1
_VERSION_KEY = "nardy_network"
# Several times what the largest network takes as float64.
_MOST_BYTES = 256 << 20
_LARGEST_WEIGHT = 1000
# A first layer is written in steps of 1 / _GRID. That moves values by about 0.001, and saves 40% of the file.
_GRID = 256


def read_arrays(path: str | os.PathLike[str]) -> Arrays:
    """All that the file holds, if it is of this format and version. Nothing in it is unpickled."""
    with Path(path).open("rb") as file:
        try:
            with ZipFile(file) as archive:
                if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                    raise ValueError("it is far larger than any network")
                names = [name for name in archive.namelist() if name.endswith(".npy")]
                arrays = {name.removesuffix(".npy"): npy.read_array(archive.open(name)) for name in names}
        except Exception as error:  # Damage shows up as almost any error of zipfile, zlib or numpy.
            raise WeightsError(f"{path} is not an .npz file of numbers, or is damaged: {error}") from error
    version = arrays.get(_VERSION_KEY)
    if version is None or version.shape or version.dtype.kind not in "iu":
        raise WeightsError(
            f"{path} is not a network's file: it lacks the integer '{_VERSION_KEY}', which is its version"
        )
    if version != VERSION:
        raise WeightsError(f"{path} holds a network of version {version}, and this release reads only {VERSION}")
    return arrays


def read_weights(path: str | os.PathLike[str]) -> Weights:
    arrays = read_arrays(path)
    try:
        judge = _layers(arrays, "", SLOTS, RESULTS, MOST_LAYERS)
        has_scout = any(name.startswith("scout_") for name in arrays)
        return Weights(judge, _layers(arrays, "scout_", SCOUT_SLOTS, 1, 2) if has_scout else ())
    except WeightsError as error:
        raise WeightsError(f"{path}: {error}") from None


def write_weights(path: Path, weights: Weights, notes: Arrays) -> None:
    """`notes` are other arrays to keep in the file. The weights replace any of the same name."""
    arrays: dict[str, Any] = {**notes, _VERSION_KEY: VERSION}
    for prefix, layers in (("", weights.judge), ("scout_", weights.scout)):
        for nth, layer in enumerate(layers):
            matrix = layer.weights if nth else _on_grid(layer.weights)
            arrays[f"{prefix}weight{nth}"] = np.ascontiguousarray(matrix.T, np.float16)
            arrays[f"{prefix}bias{nth}"] = layer.biases.astype(np.float16)
    with whole_file(path) as file:
        np.savez_compressed(file, **arrays)


def _on_grid(first_weights: NDArray[np.float32]) -> NDArray[np.float32]:
    """Rounds each slot's running sums, so that the errors of its levels do not add up."""
    return inputs_from_rows(np.rint(rows_from_inputs(first_weights) * _GRID)) / np.float32(_GRID)


def _layers(arrays: Arrays, prefix: str, slots: int, outputs: int, most: int) -> tuple[Layer, ...]:
    count = max(sum(name.startswith(f"{prefix}{kind}") for name in arrays) for kind in ("weight", "bias"))
    if not 2 <= count <= most:
        allowed = f"from 2 to {most}" if most > 2 else "2"
        raise WeightsError(f"there must be {allowed} layers, from '{prefix}weight0' on, not {count}")
    layers, inputs = [], slots * SLOT_INPUTS
    for nth in range(count):
        weights = _numbers(arrays, f"{prefix}weight{nth}", (outputs if nth == count - 1 else None, inputs))
        limit = MOST_LATER_UNITS if nth else MOST_UNITS
        if not 1 <= len(weights) <= limit:
            raise WeightsError(f"'{prefix}weight{nth}' must have from 1 to {limit} units, not {len(weights)}")
        layers.append(Layer(weights.T.copy(), _numbers(arrays, f"{prefix}bias{nth}", (len(weights),))))
        inputs = len(weights)
    return tuple(layers)


def _numbers(arrays: Arrays, name: str, shape: Sequence[int | None]) -> NDArray[np.float32]:
    """None in `shape` stands for any number of units."""
    if (array := arrays.get(name)) is None:
        raise WeightsError(f"'{name}' is missing")
    if array.dtype.kind != "f":
        raise WeightsError(f"'{name}' must hold floats, not {excerpt(str(array.dtype))}")
    if array.shape[1:] != tuple(shape[1:]) or array.ndim != len(shape) or shape[0] not in (None, len(array)):
        wanted = str(tuple(shape)).replace("None", "units")
        raise WeightsError(f"'{name}' must have shape {wanted}, not {array.shape}")
    if not (np.abs(array) <= _LARGEST_WEIGHT).all():
        raise WeightsError(f"'{name}' must hold finite numbers from -{_LARGEST_WEIGHT} to {_LARGEST_WEIGHT}")
    return array.astype(np.float32)
