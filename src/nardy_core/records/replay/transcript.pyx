"""All that is known of a recorded game. It is compiled, since a short game's fields cost as much as its rolls."""

cimport cython

from nardy_core.records.replay.script cimport (
    BLURRED, DECLARED, ILLEGAL, JUNK, LEGAL, LOSES, NOBODY, UNCHECKED, WINS, Script, entry_t,
)
from nardy_core.records.replay.turns cimport tally

from nardy_core.errors import require_pickle_version
from nardy_core.records._model import Finding, FindingKind, Turn
from nardy_core.records.replay.leniency import EVERY_LENIENCY
from nardy_core.records.replay.transcribing import cells
from nardy_core.table import Action

cdef object ROLLING = Action.ROLL
cdef int PICKLE_VERSION = 1
# By their names in a pickle.
cdef dict PICKLED_FIELDS = {
    "checked": "checked", "_white": "said_white", "_position": "said_position", "_cube": "said_cube",
    **{f"_{name}": name for name in "crawford dice_hash dice_seed source is_opening noted".split()},
    **{f"_{name}": name for name in "is_last is_cut_off is_settled unplayable unreadable unchecked_from".split()},
}
cdef tuple ENTRY_INDICES = ("_unplayable", "_unreadable", "_unchecked_from")


cdef class Transcript:
    """A reader fills it, the replay completes it, and writers and analyses read it. Users get it inside a Record."""

    def __cinit__(
        self, heading, Script script not None, Py_ssize_t start, Py_ssize_t line, Py_ssize_t number,
        tuple players not None, tuple score=None, written_result=None, /,
    ):
        """The game's entries are those of the script from `start` on."""
        script.check_range(start, script.length)
        self.heading, self.script, self.start, self.stop = heading, script, start, script.length
        self.line, self.number, self.players = line, number, players
        self.score, self.written_result, self.claim = score, written_result, written_result
        self.kind, self.checked, self.findings, self.trail = "unfinished", True, [], []

    @property
    def file(self):
        return self.heading.file

    @property
    def settings(self):
        return self.heading.settings

    @property
    def rules(self):
        return self.heading.settings.rules

    @property
    def match_length(self):
        return self.heading.length or 0

    @property
    def tags(self):
        return self.heading.tags

    def turns(self):
        script = self.script
        for index, (act, seat, _, _, play) in enumerate(cells(script, self.start, self.stop, True), self.start):
            if act <= DECLARED:
                _, _, line, _, roll = script.entry(index)
                verdict, before, after = script.verdict(index)
                yield Turn(line, seat, roll, play, None if verdict == UNCHECKED else verdict == LEGAL, before, after)

    cdef bint allows(self, object leniency) except -1:
        leniencies = self.heading.leniencies
        return leniencies is EVERY_LENIENCY or leniency in leniencies  # To look into a Flag is slow.

    cpdef list cube_actions(self):
        """The fields of a Moment for each."""
        cdef const entry_t* entry
        cdef Py_ssize_t index
        found = []
        for index, action, cube, position, is_legal in self.trail:
            if action is not ROLLING:
                entry, board = self.script.at(index), position if index < self.unchecked_from else None
                legal = None if is_legal and board is None else is_legal
                found.append((index, entry.line, entry.seat, action, cube, board, legal))
        return found

    def is_illegal(self, index):
        return index == self.unplayable or self.script.verdict(index)[0] == ILLEGAL

    def cells(self, *, words):
        """For writers: each entry's index, and its act, seat, dice and play.

        Those are left out that say nothing: a gap that did no harm, and a result that nothing follows.
        """
        found = list(enumerate(cells(self.script, self.start, self.stop, words), self.start))
        if self.checked:
            found = [cell for cell in found if cell[1][0] != JUNK]
        while found and found[len(found) - 1][1][0] in (WINS, LOSES):
            found.pop()
        if self.checked:
            return found
        for place, (index, (act, seat, first, second, play)) in enumerate(found):
            if act <= DECLARED and not self.is_illegal(index) and (act >= BLURRED or index == self.unreadable):
                moves = play.removesuffix("???").removesuffix("pass").strip()
                # Alone, the usual question marks would read as a roll that was never played.
                found[place] = index, (BLURRED, seat, first, second, f"{moves} ???" if moves else "(?)")
        return found

    def unwritable_findings(self, kinds=()):
        """For writers: the kind and message of those that no entry shows, and of all those of these kinds."""
        kinds = {*kinds, *[kind for kind, _ in self.noted or ()]}
        if self.unreadable is not None and not self.is_cut_off:
            kinds.add(FindingKind.INCOMPLETE)
        return [(finding.kind, finding.message) for finding in self.findings if finding.kind in kinds]

    def report(self, line, kind, message, entry=None):
        english = str(message)
        self.findings.append(finding := Finding(self.file, line, self.number, kind, english))
        if self.entries_found_at is None:
            self.entries_found_at = {}
        self.entries_found_at.setdefault(finding, []).append(entry)
        if self.phrases is None:
            self.phrases = {}
        self.phrases[english] = message

    def places_of_findings(self):
        """For each, the number of its roll, or of the one after it, and its seat. What is not known is None."""
        left = {finding: iter(entries) for finding, entries in (self.entries_found_at or {}).items()}
        for finding in self.findings:
            entry = next(left.get(finding, iter(())), None)
            if entry is None or not self.start <= entry < self.stop:
                yield None, None
                continue
            act, seat, _, _, dice = self.script.entry(entry)
            is_owed = act <= DECLARED and not dice
            yield tally(self.script, self.start, entry)[0] + (not is_owed), seat if seat != NOBODY else None

    def phrase_of(self, finding):
        """Its message, to be said in any language."""
        return (self.phrases or {}).get(finding.message, finding.message)

    def __reduce__(self):
        """The script is shared with many other games, so only this one's entries go along, counted from 0."""
        start = self.start
        entries = self.script.excerpt(start, self.stop)
        made_with = self.heading, entries, 0, self.line, self.number, self.players, self.score, self.claim
        results = self.rolls, self.written_result, self.white, self.result, self.winner, self.points, self.kind
        found = self.findings, self.phrases, self.follows, self.first_position, self.first_cube
        tallies = self.legal, self.forced, self.passes, self.has_opening_roll, self.is_edited
        said = {key: getattr(self, name) for key, name in PICKLED_FIELDS.items()}
        said |= {key: said[key] - start for key in ENTRY_INDICES if said[key] is not None}
        wrong_values = tuple([index - start for index in self.wrong_values or ()])
        trail = [(index - start, *rest) for index, *rest in self.trail]
        return Transcript, made_with, (PICKLE_VERSION, results, found, tallies, said, wrong_values, trail)

    @cython.critical_section
    def __setstate__(self, state):
        # Threads read a record without a lock, so its fields are set only while it is still blank.
        if self.wrong_values is not None:
            raise TypeError("a Record cannot be changed")
        require_pickle_version("Record", state[0], PICKLE_VERSION)
        _, results, found, tallies, said, self.wrong_values, self.trail = state
        self.rolls, self.written_result, self.white, self.result, self.winner, self.points, self.kind = results
        findings, self.phrases, self.follows, self.first_position, self.first_cube = found
        self.legal, self.forced, self.passes, self.has_opening_roll, self.is_edited = tallies
        self.findings = list(findings)
        for key, value in said.items():
            setattr(self, PICKLED_FIELDS[key], value)
