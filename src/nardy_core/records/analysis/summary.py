"""What many games add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from operator import add
from typing import Any

from nardy_core.records._model import Finding, FindingKind, finding_dict
from nardy_core.records._names import similar_names
from nardy_core.records.analysis.dated_games import DatedGames
from nardy_core.records.analysis.fairness import KINDS_OF_TURN, fairness, fairness_by_player
from nardy_core.records.analysis.glicko import PERIOD_GAMES, Ladder
from nardy_core.records.analysis.model import RESULTS, Digest, Encounter
from nardy_core.records.reviewing.reviewer import Method
from nardy_core.records.reviewing.tally import Tally, add_tally, error_figures, figures_of

MAX_LISTED = 1000


class Summary:
    """The result of `analyze`. Its size grows with the number of players, and not with that of games."""

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        """The first 1,000."""
        self._counts: Counter[str] = Counter()
        self._kinds: Counter[str] = Counter()
        self._found: Counter[str] = Counter()
        self._lengths: Counter[int] = Counter()
        self._dice = [0] * 36 * KINDS_OF_TURN
        self._accounts: dict[tuple[str, str], list[int]] = {}
        self._ladders: dict[str, Ladder] = defaultdict(Ladder)
        self._inferred: list[str] = []
        self._skipped: list[str] = []
        self._last_unreadable = self._last_inferred = ""
        self._method: Method | None = None
        self._tallies: dict[tuple[str, str], Tally] = {}

    def __repr__(self) -> str:
        return f"<Summary of {self.games} games in {self.files} files: {self._found.total()} findings>"

    @property
    def files(self) -> int:
        """Each member of an archive counts as one, and the unreadable ones count too."""
        return self._counts["files"]

    @property
    def unreadable(self) -> int:
        """The files that could not be read, or not to their end."""
        return self._counts["unreadable"]

    @property
    def games(self) -> int:
        """How many games were read."""
        return self._counts["games"]

    @property
    def rolls(self) -> int:
        """How many rolls those games have."""
        return self._counts["rolls"]

    @property
    def illegal_plays(self) -> int:
        """How many plays broke a rule."""
        return self._found[FindingKind.ILLEGAL_PLAY]

    def _add(self, digest: Digest, aliases: Mapping[str, str], dated: DatedGames) -> list[Finding]:
        self._counts.update(digest.counts)
        self._kinds.update(digest.kinds)
        self._lengths.update(dict(digest.lengths))
        self._dice = [total + more for total, more in zip(self._dice, digest.dice, strict=True)]
        for rules, name, account in digest.accounts:
            earlier = self._accounts.get(player := (rules, aliases.get(name, name)))
            self._accounts[player] = [*map(add, earlier, account)] if earlier else account
        encounters = _between_two_players(digest.encounters, aliases)
        self._rate(encounter for encounter in encounters if not encounter[0])
        dated.add([encounter for encounter in encounters if encounter[0]])
        for rules, name, tally in digest.tallies:
            add_tally(self._tallies.setdefault((rules, aliases.get(name, name)), {}), tally)
        findings = [
            Finding(file, line, game, FindingKind(kind), text) for file, line, game, kind, text in digest.findings
        ]
        for finding in findings:
            self._found[finding.kind] += 1
            if finding.kind is FindingKind.UNREADABLE and finding.file != self._last_unreadable:
                self._counts["unreadable"] += 1
                self._last_unreadable = finding.file
        # A large file comes in several digests.
        inferred = [file for file in digest.inferred if file != self._last_inferred]
        self._last_inferred = inferred[-1] if inferred else self._last_inferred
        self._counts.update(inferred=len(inferred), skipped=len(digest.skipped))
        self.findings += findings[: MAX_LISTED - len(self.findings)]
        self._inferred += inferred[: MAX_LISTED - len(self._inferred)]
        self._skipped += digest.skipped[: MAX_LISTED - len(self._skipped)]
        return findings

    def _rate(self, encounters: Iterable[Encounter]) -> None:
        for _, rules, first, second, halves in encounters:
            self._ladders[rules].add_encounter(first, second, halves)

    def to_dict(self) -> dict[str, Any]:
        """Everything, in JSON's types: what `nardy analyze --json` prints.

        - `files`, `unreadable`, `games`, `rolls`, `illegal_plays`, `unchecked_games`, `games_with_seed`, `dated_games`
          and `points_written` are counts. `rules` and `kinds` count the games by rule set and by how they ended.
        - `first_mover`: White's `wins` and `share` of the `games` that were won.
        - `length`: the rolls in a finished game, as `mean`, `median`, `min`, `max` and the `games` of each length.
        - `turns`: the `legal` ones, and how many were `forced` or `passed`.
        - `dice`: the `counts` of the 21 rolls, and with 180 `tested_rolls`, Pearson's `chi_square` and `p_value`. An
          `excess` has its `roll`, `times` and `where`. Each game's first roll is left out, as it may be the lot's.
        - `players`: for each rule set and name, the results, `rating`, `deviation`, `volatility`, `review` and `dice`.
          The last has the `rolls` in which any die could be played, their `doubles`, a `p_value`, and an
          `adjusted_p_value` that is multiplied by the number of players tested.
        - `similar_names`: the groups of names that differ only in case or spacing.
        - `review`: the `depth`, the `rollout` and the error figures of all players together, or null.
        - `read_as_long_nardy`, `skipped`: a `count`, and the first 1,000 `files`.
        - `finding_counts`, `findings`: the counts by kind, and the first 1,000.

        Ratings are Glicko-2, with a `rating_period` of 100 games, a start of 1500 ± 350, volatility 0.06 and τ = 0.5. A
        game counts as a win, a loss or a draw. Volatility is capped at 0.1 and a period's change at 700, because the
        method diverges when a long run of wins turns.

        Undated games are rated first, in the order read, and the rest by date. That comes from the tag `EventDate` or
        `Date`, as 2024.03.07, 2024-03-07, 2024/03/07, 07.03.2024 or an ISO timestamp. 03/07/2024 could be two days, and
        counts as none.
        """
        counts = self._counts
        return {
            **{name: counts[name] for name in ("files", "unreadable", "games", "rolls")},
            "illegal_plays": self.illegal_plays,
            **{name: counts[name] for name in ("unchecked_games", "games_with_seed", "dated_games", "points_written")},
            "rules": _by_size(self._games_by_rules()),
            "kinds": _by_size(self._kinds),
            "first_mover": {
                "games": counts["won"],
                "wins": counts["won_by_first"],
                "share": _share(counts["won_by_first"], counts["won"]),
            },
            "length": _distribution(self._lengths),
            "turns": {"legal": counts["legal_plays"], "forced": counts["forced"], "passed": counts["passes"]},
            "dice": fairness(self._dice),
            "rating_period": int(PERIOD_GAMES),
            "players": self._players(),
            "similar_names": similar_names(name for _, name in self._accounts),
            "review": self._review(),
            "read_as_long_nardy": {"count": counts["inferred"], "files": list(self._inferred)},
            "skipped": {"count": counts["skipped"], "files": list(self._skipped)},
            "finding_counts": {kind.value: self._found[kind] for kind in FindingKind},
            "findings": [finding_dict(finding) for finding in self.findings],
        }

    def _games_by_rules(self) -> Counter[str]:
        seats: Counter[str] = Counter()
        for (rules, _), account in self._accounts.items():
            seats[rules] += account[0]
        return Counter({rules: count // 2 for rules, count in seats.items()})

    def _review(self) -> dict[str, Any] | None:
        if self._method is None:
            return None
        everyone: Tally = {}
        for tally in self._tallies.values():
            add_tally(everyone, tally)
        return {**self._method._asdict(), **error_figures(everyone)}

    def _players(self) -> list[dict[str, Any]]:
        ratings = {rules: ladder.ratings() for rules, ladder in self._ladders.items()}
        players, accounts = [], sorted(self._accounts.items(), key=lambda item: (-item[1][0], item[0]))
        dice = fairness_by_player([account[len(RESULTS) :] for _, account in accounts])
        for ((rules, name), account), own_dice in zip(accounts, dice, strict=True):
            rating = ratings.get(rules, {}).get(name)
            player: dict[str, Any] = {"rules": rules, "name": name, **dict(zip(RESULTS, account, strict=False))}
            player |= rating._asdict() if rating else dict.fromkeys(("rating", "deviation", "volatility"))
            tally = self._tallies.get((rules, name))
            players.append(player | {"dice": own_dice, "review": tally and figures_of(tally)})
        return players


def _between_two_players(encounters: list[Encounter], aliases: Mapping[str, str]) -> list[Encounter]:
    """Those that can be rated, under the names to keep."""
    if aliases:
        encounters = [
            (date, rules, aliases.get(first, first), aliases.get(second, second), halves)
            for date, rules, first, second, halves in encounters
        ]
    return [each for each in encounters if each[2] and each[3] and each[2] != each[3]]


def _by_size(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _distribution(lengths: Counter[int]) -> dict[str, Any]:
    games, seen, median = lengths.total(), 0, None
    for length in sorted(lengths):
        seen += lengths[length]
        if median is None and 2 * seen >= games:
            median = length
    return {
        "mean": _share(sum(length * count for length, count in lengths.items()), games),
        "median": median,
        "min": min(lengths, default=None),
        "max": max(lengths, default=None),
        "games": {str(length): lengths[length] for length in sorted(lengths)},
    }


class Summing:
    """Makes a Summary from the digests of a run, in order."""

    def __init__(self, aliases: Mapping[str, str], method: Method | None) -> None:
        self.summary, self._aliases, self._dated = Summary(), aliases, DatedGames()
        self.summary._method = method

    def add(self, digest: Digest) -> list[Finding]:
        return self.summary._add(digest, self._aliases, self._dated)

    def finish(self) -> None:
        self.summary._rate(self._dated.in_order())

    def close(self) -> None:
        self._dated.close()
