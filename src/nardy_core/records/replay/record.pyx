"""A recorded game. It is compiled because a real game is short, so that its fields cost as much as its rolls."""

cimport cython

from nardy_core.records.replay.script cimport BLURRED, DECLARED, ILLEGAL, JUNK, LEGAL, LOSES, UNCHECKED, WINS, Script

from nardy_core.errors import require_pickle_version
from nardy_core.records._model import Finding, FindingKind, Turn
from nardy_core.records.replay.transcribing import cells

cdef int PICKLE_VERSION = 1
cdef tuple PUBLIC_FIELDS = (
    "checked", "_white", "_position", "_cube", "_crawford", "_dice_hash", "_dice_seed", "_source", "_is_opening",
    "_noted", "_is_last", "_is_cut_off", "_is_settled",
)
cdef tuple ENTRY_INDICES = ("_unplayable", "_unreadable", "_unchecked_from")


cdef class Record:
    """One game of a record, replayed. Seat 0 is the left column of a .mat file, W in SGF, and player 1 in .xg.

    `score`, from before the game, and `written_result` are as written. `result` is as the rules give it, and None
    unless the board, a drop or a recorded concession ended the game. `winner` and `points` are by `result` where there
    is one, and else by the written result and the next score. `checked` tells whether every play could be checked.
    """

    def __cinit__(
        self, heading, Script script not None, Py_ssize_t start, Py_ssize_t line, Py_ssize_t number,
        tuple players not None, tuple score=None, written_result=None, /,
    ):
        """The game's entries are those of the script from `start` on."""
        script.check_range(start, script.length)
        self._heading, self._script, self._start, self._stop = heading, script, start, script.length
        self.line, self.number, self.players = line, number, players
        self.score, self.written_result, self._claim = score, written_result, written_result
        self.kind, self.checked, self.findings, self._trail = "unfinished", True, [], []

    def __repr__(self):
        return f"<Record {self.file}:{self.line}, game {self.number}: {self.rules}, {self.rolls} rolls, {self.kind}>"

    @property
    def file(self):
        """The path, with `!` before the name of an archive's member."""
        return self._heading.file

    @property
    def settings(self):
        """The terms under which the game was checked."""
        return self._heading.settings

    @property
    def rules(self):
        """The rule set's name."""
        return self._heading.settings.rules

    @property
    def match_length(self):
        """0 in money play."""
        return self._heading.length or 0

    @property
    def tags(self):
        """What the header says besides the terms, such as the site and the date."""
        return self._heading.tags

    def turns(self):
        """The turns in order. A legal play is written a step at a time."""
        script = self._script
        for index, (act, seat, _, _, play) in enumerate(cells(script, self._start, self._stop, True), self._start):
            if act <= DECLARED:
                _, _, line, _, roll = script.entry(index)
                verdict, before, after = script.verdict(index)
                yield Turn(line, seat, roll, play, None if verdict == UNCHECKED else verdict == LEGAL, before, after)

    def _is_illegal(self, index):
        return index == self._unplayable or self._script.verdict(index)[0] == ILLEGAL

    def _cells(self, *, words):
        """For writers: each entry's index, and its act, seat, dice and play.

        Those are left out that say nothing: a gap that did no harm, and a result that nothing follows.
        """
        found = list(enumerate(cells(self._script, self._start, self._stop, words), self._start))
        if self.checked:
            found = [cell for cell in found if cell[1][0] != JUNK]
        while found and found[len(found) - 1][1][0] in (WINS, LOSES):
            found.pop()
        if self.checked:
            return found
        for place, (index, (act, seat, first, second, play)) in enumerate(found):
            if act <= DECLARED and not self._is_illegal(index) and (act >= BLURRED or index == self._unreadable):
                moves = play.removesuffix("???").removesuffix("pass").strip()
                # Alone, the usual question marks would read as a roll that was never played.
                found[place] = index, (BLURRED, seat, first, second, f"{moves} ???" if moves else "(?)")
        return found

    def _unwritable_findings(self, kinds=()):
        """For writers: the kind and message of those that no entry shows, and of all those of these kinds."""
        kinds = {*kinds, *[kind for kind, _ in self._noted or ()]}
        if self._unreadable is not None and not self._is_cut_off:
            kinds.add(FindingKind.INCOMPLETE)
        return [(finding.kind, finding.message) for finding in self.findings if finding.kind in kinds]

    def _report(self, line, kind, message):
        english = str(message)
        self.findings.append(Finding(self.file, line, self.number, kind, english))
        if self._phrases is None:
            self._phrases = {}
        self._phrases[english] = message

    def _phrase_of(self, finding):
        """Its message, to be said in any language."""
        return (self._phrases or {}).get(finding.message, finding.message)

    def __reduce__(self):
        """The script is shared with many other games, so only this one's entries go along, counted from 0."""
        start = self._start
        entries = self._script.excerpt(start, self._stop)
        made_with = self._heading, entries, 0, self.line, self.number, self.players, self.score, self._claim
        results = self.rolls, self.written_result, self.white, self.result, self.winner, self.points, self.kind
        found = self.findings, self._phrases, self._follows, self._first_position, self._first_cube
        tallies = self._legal, self._forced, self._passes, self._has_opening_roll, self._is_edited
        said = {name: getattr(self, name) for name in PUBLIC_FIELDS}
        said |= {name: index - start for name in ENTRY_INDICES if (index := getattr(self, name)) is not None}
        wrong_values = tuple([index - start for index in self._wrong_values or ()])
        trail = [(index - start, *rest) for index, *rest in self._trail]
        return Record, made_with, (PICKLE_VERSION, results, found, tallies, said, wrong_values, trail)

    @cython.critical_section
    def __setstate__(self, state):
        # Threads read a record without a lock, so its fields are set only while it is still blank.
        if self._wrong_values is not None:
            raise TypeError("a Record cannot be changed")
        require_pickle_version("Record", state[0], PICKLE_VERSION)
        _, results, found, tallies, said, self._wrong_values, self._trail = state
        self.rolls, self.written_result, self.white, self.result, self.winner, self.points, self.kind = results
        findings, self._phrases, self._follows, self._first_position, self._first_cube = found
        self._legal, self._forced, self._passes, self._has_opening_roll, self._is_edited = tallies
        self.findings = list(findings)
        for name, value in said.items():
            setattr(self, name, value)
