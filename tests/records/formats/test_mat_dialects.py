"""Every way of spelling a .mat file reads as the clean one does."""

import random
import re

import pytest

from nardy_core import Position, records
from records.samples import MATCH, OPENING_ROW, facts, found, game_text


def test_the_clean_match(read):
    first, second = read(MATCH)
    assert (first.players, first.match_length, first.tags) == (("north", "south"), 5, {"Site": "Club"})
    assert (first.line, first.rolls, first.white, first.kind, first.winner, first.points) == (9, 7, 0, "drop", 1, 2)
    assert (second.score, second.rolls, second.white, second.written_result) == ((0, 2), 3, 1, (0, 1))
    assert found([first, second]) == []
    start = Position.start("short")
    assert next(first.turns()) == (11, 0, (3, 1), "8/5 6/5", True, start, start.play("8/5 6/5", "31"))


SPELLINGS = {
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 12),
    "no final newline": str.rstrip,
    "Ctrl-Z": lambda text: text + "\x1a",
    "zero padding": lambda text: text + "\0" * 20,
    "padded lines": lambda text: text.replace("\n", "    \n"),
    "blank lines between": lambda text: text.replace("\n", "\n\n"),
    "tab stops": lambda text: re.sub(r"(?m)^(.{8,}?\S) {8,}", r"\1\t\t", text).replace("1)" + " " * 29, "1)\t\t\t\t"),
    "a tab for each run of spaces": lambda text: re.sub("  +", "\t", text),
    "squeezed spaces": lambda text: re.sub(" +", " ", text),
    "doubled spaces": lambda text: text.replace(" ", "  "),
    "indented": lambda text: re.sub("(?m)^", " " * 24, text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "upper case": lambda text: text.upper().replace("NORTH", "north").replace("SOUTH", "south"),
    "lower case": str.lower,
    "key and value": lambda text: re.sub(r'; \[(.*) "(.*)"\]', r"  ;\1: \2", text),
    "prose": lambda text: "Our final.\nGame 2 was the best:\n  1) 65: 24/13 is what south played\n" + text,
    "players swapped in the tags": lambda text: text.replace("Player 1", "Player 3").replace("Player 2", "Player 1"),
    "ratings": lambda text: text.replace("north :", "north,1658 :").replace("south :", "south,1764.25 :"),
    "colon after the name": lambda text: text.replace(" : ", ": "),
    "one space between the players": lambda text: re.sub(" +south :", " south :", text),
    "columns one space apart": lambda text: text.replace("6/5                 64", "6/5 64"),
    "columns that touch": lambda text: text.replace("6/5                 64", "6/564"),
    "a number alone": lambda text: text.replace("Wins 2 points\n", "Wins 2 points\n  7)\n"),
    "a number twice": lambda text: text.replace("13/9              21:", "13/9          3)  21:"),
    "no numbers": lambda text: re.sub(r"(?m)^  \d\)", "    ", text),
    "a roll twice on the left": lambda text: text.replace("41: ", "41: 41: "),
    "a roll twice on the right": lambda text: text.replace("21: ", "21: 21: "),
    "bar": lambda text: text.replace("25/22", "Bar/22"),
    "small die first": lambda text: text.replace("31:", "13:").replace("64:", "4-6:"),
    "steps in another order": lambda text: text.replace("24/18 18/13", "18/13 24/18"),
    "collapsed": lambda text: text.replace("24/18 18/13", "24/13").replace("8/5 8/5 6/3 6/3", "8/5(2) 6/3(2)"),
    "a space before the count": lambda text: text.replace("8/5 8/5 6/3 6/3", "8/5 (2) 6/3 (2)"),
    "unmarked hit": lambda text: text.replace("*", ""),
    "a star where nothing is hit": lambda text: text.replace("8/4 6/4", "8/4* 6/4"),
    "a lost space": lambda text: text.replace("13/7* 8/7", "13/7*8/7"),
    "remarks on plays": lambda text: text.replace("8/4 6/4", "8/4 6/4!").replace("6/3 6/3", "6/3 6/3 ; best"),
    "other cube words": lambda text: (
        text.replace("Doubles", "Double").replace("Takes", "Take").replace("Drops", "Pass")
    ),
    "and the match": lambda text: text.replace("Wins 1 point", "Wins 1 Points and wins the match"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_spelling_changes_nothing(read, spelling):
    respelled = SPELLINGS[spelling](MATCH)
    assert respelled != MATCH
    assert facts(read(respelled)) == facts(read(MATCH))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("Игрок 1", encoding) for encoding in ("utf-8", "cp1251", "utf-16")),
        ("Süd", "cp1252"),
        ("(;FF[4]GM[6]", "utf-8"),
        ('{"format"', "utf-8"),
        *((name, "utf-8") for name in ("", "two words", "[bot] (2)", "Wins", "Game 2", "12) x", "a: 1 b", "; x")),
    ],
)
def test_names(read, name, encoding):
    games = read(MATCH.replace("north", name).encode(encoding))
    assert [game.players for game in games] == [(name, "south")] * 2
    assert found(games) == []


def test_a_game_without_a_title_or_scores(read):
    [game] = read(" north          south\n  1) 31: 8/5 6/5      Wins 1 point\n")
    assert (game.players, game.rolls, next(game.turns()).line) == (("north", "south"), 1, 2)


@pytest.mark.parametrize(
    ("ending", "written"),
    [
        (("Losses 1 point", "Wins 1 point"), (1, 1)),
        (("Resigns", "Wins 2 points"), (1, 2)),
        (("Resigns", ""), (1, 1)),
        (("42: ????", "Wins 3 point"), (1, 3)),
        (("42:", "Wins 1 point"), (1, 1)),
        (("Wins 2 Points", ""), (0, 2)),
    ],
)
def test_resignations(read, ending, written):
    [game] = read(game_text(("31: 8/5 6/5", "65: 24/13"), ending))
    assert (game.kind, game.result, game.written_result, game.findings) == ("resignation", None, written, [])


@pytest.mark.parametrize(("ending", "score"), [(("Wins 2 points", ""), (2, 0)), (("", "Wins 2 points"), (0, 2))])
def test_the_next_score_tells_who_won_where_no_column_does(read, ending, score):
    opening = "31: 8/5 6/5", "65: 24/13"
    second = game_text(opening, ("42: 8/4 6/4", "Wins 1 point"), header="", score=score).replace("Game 1", "Game 2")
    text = game_text(opening, ending) + second
    assert facts(read(re.sub(" +", " ", text))) == facts(read(text))


def test_a_result_that_has_lost_its_indent_is_no_wrong_score(read):
    text = game_text(("31: 8/5 6/5", "Doubles => 2"), ("Drops", "")) + "Wins 1 point\n"
    [game] = read(text)
    assert (game.winner, game.findings) == (1, [])
    assert found(read(text.replace("Wins", "      Wins"))) == [(7, "wrong_score")]


@pytest.mark.parametrize("written", ["", "Cannot Move", "Can't move", "0/0"])
def test_a_pass(read, written):
    rows = ("61: 13/7 8/7", "21: 24/22 24/23"), ("31: 6/3* 3/2*", f"66: {written}"), ("21: 13/10", "Wins 1 point")
    [game] = read(game_text(*rows))
    assert [(turn.play, turn.legal) for turn in game.turns()][3:] == [("pass", True), ("13/11 11/10", True)]


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_sixteen_points_at_galaxy_are_money_play(read, case):
    header = '; [Site "BackgammonGalaxy"]\n16 point match'
    text = game_text(("31: 8/5 6/5", "Wins 1 point"), header=header)
    assert [game.match_length for game in read(case(text + text.replace("Galaxy", "Club")))] == [0, 16]


def test_a_game_with_no_plays(read):
    [game] = read(game_text(("Losses 1 point", "Wins 1 point")))
    assert (game.rolls, game.white, game.winner, game.findings) == (0, None, 1, [])


LONG_ROWS = ("35: 24/16", "64: 24/14"), ("21: 24/21", "51: 24/18"), ("21: 24/21", "43: 24/17"), ("Wins 1 point", "")


@pytest.mark.parametrize(("tag", "rules"), [("Long Narde", "classic"), ("LongNarde", "classic"), ("sport", "sport")])
def test_the_tag_outweighs_the_option(read, tag, rules):
    [game] = read(game_text(*LONG_ROWS, header=f'; [Variation "{tag}"]'), rules="short")
    assert (game.rules, game.findings) == (rules, [])


def test_an_untagged_file_that_replays_only_as_long_nardy(read, saved):
    text = game_text(*LONG_ROWS)
    summary = records.analyze(saved(text)).to_dict()
    assert (summary["rules"], summary["findings"]) == ({"classic": 1}, [])
    assert summary["read_as_long_nardy"] == {"count": 1, "files": [str(saved(text))]}
    assert read(text, rules="short")[0].findings


def test_an_untagged_long_game_may_still_have_an_illegal_play(read):
    [game] = read(game_text(*LONG_ROWS[:3], ("21: 24/22 24/23", "Wins 1 point")))
    assert game.rules == "classic"
    assert "only one checker may leave the head" in game.findings[0].message


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ('; [Variation "LongGammon"]', "LongGammon"),
        ('; [Variation "Backgammon"]\n;Game type: Backgammon +1', "Backgammon +1"),
        ("; A friendly game of Plakoto", "Plakoto"),
    ],
)
def test_an_unknown_variant_is_refused_by_name(read, header, name):
    with pytest.raises(records.RecordError, match=re.escape(repr(name))):
        read(game_text(*LONG_ROWS, header=header))


def test_joined_files_keep_their_own_headers(read):
    long_game = game_text(*LONG_ROWS, header='\ufeff; [Variation "Long Narde"]\n 1 point match')
    games = read(MATCH + long_game + "3 point match\n" + MATCH[MATCH.index(" Game 2") :])
    assert [(game.rules, game.match_length) for game in games] == [("short", 5)] * 2 + [("classic", 1), ("short", 3)]
    assert found(games) == []


def test_the_shortcut_for_plain_moves_changes_no_reading(read):
    """It is taken only where one space follows the roll."""

    def turns(play):
        [game] = read(game_text((f"31:{play}", "")))
        return [(turn.play, turn.legal, turn.after) for turn in game.turns()], [each.kind for each in game.findings]

    draw = random.Random(1)
    plain = ["8/5", "6/5"]
    odd = ["8/4", "08/05", "8/5*", "8/5*/4", "8/7(2)", "0/0", "6/0", "25/22", "26/23", "8/55", "108/5", "8/", "*", "?"]
    for count in [1, 2, 2, 3] * 60 + [16, 17]:
        play = " ".join(draw.choices(plain if count > 3 else plain * 3 + odd, k=count))
        assert turns(f" {play}") == turns(f"  {play}"), play


def test_a_header_keeps_more_tags_than_their_names_have_slots(read):
    tags = {f"Tag {number}": str(number) for number in range(600)}
    header = "".join(f'; [{name} "{value}"]\n' for name, value in tags.items())
    assert read(header + game_text(OPENING_ROW))[0].tags == tags
