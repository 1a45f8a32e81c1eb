"""The words of `nardy play`."""

import shutil
from collections.abc import Sequence

from nardy_core import BAR, OFF, Side, Step
from nardy_core.table import Action, Event, Game, Match

HELP = """\
  3             make the play (or the step) with that number
  24/18 13/8    make a play; each side moves from its own 24 down to 1
  24/18         make one step, and the rest after it
  Enter         roll, make the only play, or start the next game
  double        offer the cube; answer with take, drop or beaver
  resign [KIND] offer an oin, a mars or a koks; answer with accept or refuse
  hint          show the best plays, or what to do with the cube
  undo          take back a step, or your last decision
  board, list   show the board again, or every legal play
  save [FILE]   save, and play on
  quit          save, and leave; so do Ctrl-C and Ctrl-D"""

_VERBS = {
    Action.DOUBLE: "doubles",
    Action.TAKE: "takes",
    Action.DROP: "drops",
    Action.BEAVER: "beavers",
    Action.ACCEPT: "accepts",
    Action.REFUSE: "refuses",
    Action.FORFEIT: "forfeits",
}


def sentence(text: str) -> str:
    """A name at the start keeps its case, so only the engine's own "the" is raised."""
    return ("The" + text[3:] if text.startswith("the ") else text) + "."


def heading(table: Game | Match, game: Game) -> str:
    ending = game.settings.ending
    title = game.settings.rules + ("" if ending == "normal" else f" with the {ending} ending")
    if isinstance(table, Match):
        title += f", match to {table.length}" if table.length else ", money session"
        title += f", game {len(table.games)}" + (" (Crawford)" if game.is_crawford else "")
    lines = [f"== {game.players[0]} against {game.players[1]}: {title} =="]
    if game.dice_hash:
        lines.append(f"The hash of the dice's seed is {game.dice_hash}")
    return "\n".join(lines)


def narration(game: Game, event: Event) -> str:
    if event.seat is None:
        assert event.roll
        dice = ", ".join(f"{name} {die}" for name, die in zip(game.players, event.roll, strict=True))
        if event.roll[0] == event.roll[1]:
            return f"The lot: {dice}. A tie."
        return f"The lot: {dice}. {game.players[event.roll[1] > event.roll[0]]} is White."
    if event.roll:
        deed = f"rolls {event.roll[0]}-{event.roll[1]}"
    elif event.play:
        deed = "cannot move" if event.play == "pass" else f"plays {event.play}"
    else:
        deed = _VERBS.get(event.action) or f"offers to resign ({event.kind})"
    return f"{game.players[event.seat]} {deed}."


def board(table: Game | Match, game: Game) -> str:
    facts = []
    if game.white is not None:
        facts += [f"{side.name.title()}: {game.players[game.white ^ side]}" for side in Side]
    if game.settings.cube and not game.is_crawford:
        value, owner = game.cube
        facts.append(f"Cube: {value}, {'centred' if owner is None else 'with ' + game.players[owner]}")
    if isinstance(table, Match):
        facts.append(score(table))
    return f"\n{(game.draft or game.position).diagram()}\n{'   '.join(facts)}"


def score(match: Match) -> str:
    return "Score: " + ", ".join(f"{name} {points}" for name, points in zip(match.players, match.score, strict=True))


def ending(table: Game | Match, game: Game) -> str:
    lines = [sentence(game.status)]
    if game.dice_seed:
        lines.append(f"The seed of the dice was {game.dice_seed}")
    if isinstance(table, Match):
        lines.append(sentence(table.status if table.is_over else score(table)))
    return "\n".join(lines)


def step_text(step: Step) -> str:
    source, target = "bar" if step.source == BAR else step.source, "off" if step.target == OFF else step.target
    return f"{source}/{target}{'*' * step.hit}"


def menu(choices: Sequence[str], *, most_lines: int | None = None) -> str:
    """Numbered choices in as many columns as the terminal has room for."""
    cells = [f"{number:>{len(str(len(choices))) + 1}}. {choice}" for number, choice in enumerate(choices, 1)]
    width = max(map(len, cells)) + 2
    columns = max(shutil.get_terminal_size().columns // width, 1)
    shown = cells if most_lines is None else cells[: most_lines * columns]
    height = -(-len(shown) // columns)
    lines = ["".join(cell.ljust(width) for cell in shown[row::height]).rstrip() for row in range(height)]
    if len(shown) < len(cells):
        lines.append(f" ... and {len(cells) - len(shown)} more: `list` shows them all")
    return "\n".join(lines)
