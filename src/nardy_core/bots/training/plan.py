"""What a run starts from and is to do, by the options given and what its file holds. No option is ever passed over."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from nardy_core import NardyError, Position
from nardy_core.bots.networks.families import family_bit
from nardy_core.bots.networks.history import USUAL_SECONDS, History, history_in
from nardy_core.bots.networks.layers import Weights
from nardy_core.bots.networks.network import Network, shipped_path, weights_digest
from nardy_core.bots.networks.weights_file import Arrays, read_arrays, read_weights, weights_in
from nardy_core.bots.training.learner import whole_widths, widened
from nardy_core.position import Variant

NEW_RATE = 6e-3
OTHER_GAME_RATE = 2e-3
# A high rate first undoes much of what trained weights know.
TRAINED_RATE = 2e-4
WIDTHS = (256, 32, 32)
SHIPPED = "network"


class Options(NamedTuple):
    """Each is None unless it was given. `source` is a file, or SHIPPED."""

    rules: str | None = None
    ending: str | None = None
    source: str | None = None
    widths: Sequence[int] | None = None
    rate: float | None = None
    seconds: float | None = None


class Plan(NamedTuple):
    history: History
    weights: Weights
    """A part that is empty is to be made anew."""
    widths: Sequence[int]
    """Those of a new judge."""
    users_arrays: Arrays
    replaces_weights: bool
    """Whether a new run is about to change those that its file has."""


def plan_for(out: Path, options: Options) -> Plan:
    plan = _on_existing_file(out, options) if out.exists() else _on_new_file(options)
    history = plan.history
    history.is_run_over = False
    history.run_rate, history.run_length = options.rate or history.run_rate, options.seconds or history.run_length
    return plan


def _on_new_file(options: Options) -> Plan:
    source, widths = options.source, options.widths
    history = None if source in (None, SHIPPED) else history_in(Path(str(source)))
    if source is None or source == SHIPPED or options.rules:
        variant = _game(options, Variant.of(Position.start()))
    else:
        variant = _game(options, history.variant if history else _told_game(source, options))
    if source is None:
        return Plan(History(variant, run_rate=NEW_RATE, run_source=""), Weights((), ()), widths or WIDTHS, {}, False)
    path = _path_of(source, variant)
    weights = _runnable(read_arrays(path), path)
    if widths:
        own = _widths_of(weights)
        if len(widths) != len(own) or any(new < old for new, old in zip(whole_widths(widths), own, strict=True)):
            raise NardyError(f"--layers can only widen the layers of --from, which are {_listed(own)}")
        weights = weights._replace(judge=widened(weights.judge, whole_widths(widths)))
    rate = OTHER_GAME_RATE if history and family_bit(history.variant) != family_bit(variant) else TRAINED_RATE
    return Plan(History(variant, run_rate=rate, run_source=_mark_of(source)), weights, (), {}, False)


def _on_existing_file(out: Path, options: Options) -> Plan:
    arrays = read_arrays(out)
    history = History.read(arrays, out) or History(_told_game(out, options))
    if (variant := _game(options, history.variant)) != history.variant:
        raise NardyError(f"{out} was trained on {_named(history.variant)}, not on {_named(variant)}")
    weights, is_new_run = _runnable(arrays, out), history.is_run_over
    if is_new_run:
        if options.source is not None or options.widths:
            option = "--layers" if options.source is None else "--from"
            raise NardyError(f"{option} is for a new file, and {out} has its own weights: give another --out")
        history.run_seconds, history.run_length = 0, USUAL_SECONDS
        history.run_rate, history.run_source = TRAINED_RATE, ""
    elif options.widths and whole_widths(options.widths) != (own := _widths_of(weights)):
        raise NardyError(f"{out} is in the middle of a run with --layers {_listed(own)}: give those, or another --out")
    elif options.source is not None and not _began_from(options.source, history, weights):
        raise NardyError(
            f"{out} is in the middle of a run that began otherwise: leave out --from, or give another --out"
        )
    return Plan(history, weights, (), arrays, is_new_run)


def _game(options: Options, known: Variant) -> Variant:
    return Variant.of(Position.start(options.rules or known.rules, options.ending or known.ending))


def _told_game(file: str | Path, options: Options) -> Variant:
    if not options.rules:
        read_arrays(file)  # If it is no file of weights, that is the thing to say.
        raise NardyError(f"{file} does not say which game its weights are for: give --rules, and --ending if need be")
    return Variant.of(Position.start(options.rules, options.ending or "normal"))


def _runnable(arrays: Arrays, path: Path) -> Weights:
    """Weights that the engine cannot run are refused before anything is saved."""
    Network.load(path)
    return weights_in(arrays, path)


def _began_from(source: str, history: History, weights: Weights) -> bool:
    if history.run_source is not None:
        return history.run_source == _mark_of(source)
    # A file of version 1 does not say, and could not be widened.
    return _widths_of(weights) == _widths_of(read_weights(_path_of(source, history.variant)))


def _path_of(source: str, variant: Variant) -> Path:
    return shipped_path(variant) if source == SHIPPED else Path(source)


def _mark_of(source: str) -> str | None:
    """It stays the same when the file is moved, and gives away no path."""
    return source if source == SHIPPED else weights_digest(Network.load(source))


def _widths_of(weights: Weights) -> list[int]:
    return [len(layer.biases) for layer in weights.judge[:-1]]


def _listed(widths: Sequence[int]) -> str:
    return ",".join(map(str, widths))


def _named(variant: Variant) -> str:
    return f"{variant.rules} with the {variant.ending} ending"
