"""The `.npz` file that holds a network. docs/weights.md describes it."""

import os
import re
from collections.abc import Mapping, Sequence
from math import prod
from pathlib import Path
from typing import Any, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from nardy_core._atomic import whole_file
from nardy_core._integers import checked_integer
from nardy_core._printable import printable
from nardy_core.bots.networks.layers import (
    FIRST_SCOUT_SLOTS,
    FIRST_SLOTS,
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
from nardy_core.bots.networks.quantising import quantised
from nardy_core.errors import excerpt

Arrays: TypeAlias = Mapping[str, NDArray[Any]]

VERSION = 2
# For each version, the slots that a judge and a scout see.
_SLOTS_SEEN = {1: (FIRST_SLOTS, FIRST_SCOUT_SLOTS), VERSION: (SLOTS, len(SCOUT_SLOTS))}
_VERSION_KEY = "nardy_network"
# Several times what the largest network takes as float64.
_MOST_BYTES = 256 << 20
_LARGEST_WEIGHT = 1000
# A first layer is written in steps of 1 / _GRID. That moves values by about 0.001, and makes the file smaller.
_GRID = 1024
_LONGEST_CAUSE = 200


def read_arrays(path: str | os.PathLike[str]) -> Arrays:
    """All that the file holds, if it is of this format and version. Nothing in it is unpickled."""
    with Path(path).open("rb") as file:
        arrays, place = {}, ""
        try:
            with ZipFile(file) as archive:
                if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                    raise ValueError("it is far larger than any network")
                for member in archive.infolist():
                    if member.filename.endswith(".npy"):
                        name = member.filename.removesuffix(".npy")
                        place = f" at {excerpt(name)}"
                        arrays[name] = _read_array(archive, member)
        except Exception as error:  # Damage shows up as almost any error of zipfile, zlib or numpy.
            cause = printable(str(error) or type(error).__name__)[:_LONGEST_CAUSE]
            raise WeightsError(f"{path} is not an .npz file of numbers, or is damaged{place}: {cause}") from error
    version = arrays.get(_VERSION_KEY)
    if version is None or version.shape or version.dtype.kind not in "iu":
        raise WeightsError(
            f"{path} is not a network's file: it lacks the integer '{_VERSION_KEY}', which is its version"
        )
    if int(version) not in _SLOTS_SEEN:
        raise WeightsError(f"{path} holds a network of version {version}, and this release reads up to {VERSION}")
    return arrays


def _read_array(archive: ZipFile, member: ZipInfo) -> NDArray[Any]:
    """numpy believes any size that it is told, and the checksum is only tested once a member is read to its end."""
    # The other methods unpack a block whole, however large it turns out.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("it is packed by a method other than deflate")
    with archive.open(member) as stream:
        read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        shape, _, dtype = read_header(stream)
        if dtype.hasobject:
            raise ValueError("it holds Python objects, which are never unpickled")
        wanted, held = prod(shape) * dtype.itemsize, member.file_size - stream.tell()
        if wanted != held:
            raise ValueError(f"its header asks for {wanted:,} bytes, and {held:,} follow")
        if prod(shape) > _MOST_BYTES:  # Its items have no width.
            raise ValueError("it is far larger than any network")
        stream.seek(0)
        return npy.read_array(stream)


def checked_slots(version: int) -> int:
    return _SLOTS_SEEN[checked_integer(version, "version", 1, VERSION)][0]


def read_weights(path: str | os.PathLike[str]) -> Weights:
    return weights_in(read_arrays(path), path)


def weights_in(arrays: Arrays, path: str | os.PathLike[str]) -> Weights:
    slots, scout_slots = _SLOTS_SEEN[int(arrays[_VERSION_KEY])]
    try:
        judge = _layers(arrays, "", slots, RESULTS, MOST_LAYERS)
        has_scout = _layer_count(arrays, "scout_")
        return Weights(judge, _layers(arrays, "scout_", scout_slots, 1, 2) if has_scout else ())
    except WeightsError as error:
        raise WeightsError(f"{path}: {error}") from None


def write_weights(path: Path, weights: Weights, notes: Arrays) -> None:
    """`notes` are other arrays to keep in the file. The weights replace any of the same name."""
    slots = len(weights.judge[0].weights) // SLOT_INPUTS
    [version] = (version for version, seen in _SLOTS_SEEN.items() if seen[0] == slots)
    arrays = {**notes, _VERSION_KEY: np.array(version)}
    for prefix, layers in (("", weights.judge), ("scout_", weights.scout)):
        for nth, layer in enumerate(_rounded(layers)):
            arrays[f"{prefix}weight{nth}"] = np.ascontiguousarray(layer.weights.T)
            arrays[f"{prefix}bias{nth}"] = layer.biases
    # np.savez would take an array named "file" or "allow_pickle" for its own argument.
    with whole_file(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                npy.write_array(member, np.asarray(array), allow_pickle=False)


def _rounded(layers: Sequence[Layer]) -> Sequence[Layer]:
    """With the first layer's weights, which are most of a file, as float16; unless the engine could not run those.

    The rest stay whole. Long training leaves large terms there that cancel, and float16 would move values by 0.01.
    """
    if not layers:
        return layers
    first, *later = (Layer(weights.astype(np.float32), biases.astype(np.float32)) for weights, biases in layers)
    small = _on_grid(first.weights).astype(np.float16)
    try:
        quantised([first._replace(weights=small.astype(np.float32)), *later])
    except WeightsError:
        return layers
    return [first._replace(weights=small), *later]  # type: ignore[arg-type]


def _on_grid(first_weights: NDArray[np.float32]) -> NDArray[np.float32]:
    """Rounds each slot's running sums, so that the errors of its levels do not add up."""
    return inputs_from_rows(np.rint(rows_from_inputs(first_weights) * _GRID)) / np.float32(_GRID)


def _layer_count(arrays: Arrays, prefix: str) -> int:
    """An array such as `weight_decay` is the user's own."""
    return max(sum(bool(re.fullmatch(f"{prefix}{kind}[0-9]+", name)) for name in arrays) for kind in ("weight", "bias"))


def _layers(arrays: Arrays, prefix: str, slots: int, outputs: int, most: int) -> tuple[Layer, ...]:
    count = _layer_count(arrays, prefix)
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
