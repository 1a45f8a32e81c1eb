"""Whole games and matches: the lot, the cube, the score, dice and saving."""

from nardy_core._match_state import MatchState
from nardy_core.table._cube import Cube
from nardy_core.table._dice import DeckDice, Dice, GivenDice, SeededDice, Throw, VerifiableDice, verify_dice
from nardy_core.table._errors import DiceMismatchError, IllegalActionError, SavedGameError, SettingsError
from nardy_core.table._events import Action, Event
from nardy_core.table._game import Game
from nardy_core.table._match import Match
from nardy_core.table._pictures import diagram, svg
from nardy_core.table._saving import dumps, load, loads, save
from nardy_core.table._scoring import Reason, Result
from nardy_core.table._settings import Settings
from nardy_core.table._view import view

__all__ = [
    "Action",
    "Cube",
    "DeckDice",
    "Dice",
    "DiceMismatchError",
    "Event",
    "Game",
    "GivenDice",
    "IllegalActionError",
    "Match",
    "MatchState",
    "Reason",
    "Result",
    "SavedGameError",
    "SeededDice",
    "Settings",
    "SettingsError",
    "Throw",
    "VerifiableDice",
    "diagram",
    "dumps",
    "load",
    "loads",
    "save",
    "svg",
    "verify_dice",
    "view",
]
