"""Each route: what it takes, what it gives, and where its work is done."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from nardy_core._cores import all_cores
from nardy_core.bots.internal import last
from nardy_core.server.asking import Question, Request, asked_in
from nardy_core.server.hints import HintAnswer, HintRequest, advisor_for, found_in_rounds, hint_answer, state_for
from nardy_core.server.host import Host, is_slow
from nardy_core.server.lanes import MOST_QUICK_WAITING, MOST_SLOW_WAITING, Lane
from nardy_core.server.moves import MovesAnswer, moves_answer, require_dice
from nardy_core.server.reviews import ReviewAnswer, ReviewRequest, review_answer
from nardy_core.server.tables import TableAnswer, TableRequest, table_answer, thinker_of

_LONGEST_QUICK_SAVE = 2**16  # A save is replayed whole, and this one has some forty games.
_MOST_PLAYS_AT_ONCE = 100  # Writing fewer takes about as long as the way to a thread and back.


class Service:
    def __init__(self, host: Host) -> None:
        self.host, self._quick, self._slow = host, Lane(MOST_QUICK_WAITING), Lane(MOST_SLOW_WAITING)

    async def moves(self, question: Question, language: str) -> MovesAnswer:
        """The legal plays of a roll"""
        require_dice(asked := asked_in(question))
        if len(asked.position.plays(asked.roll)) <= _MOST_PLAYS_AT_ONCE:
            return moves_answer(asked, question)
        return await self._quick.run(partial(moves_answer, asked, question))

    async def hint(self, request: HintRequest, language: str) -> HintAnswer:
        """The best plays of a roll, or the cube decision before it"""
        asked = asked_in(request)
        bot = self.host.bot_for(asked.position)
        self.host.require_allowed(request.depth or 0, request.rollout)
        advisor = advisor_for(request, bot, all_cores() if request.rollout else 1)

        def work() -> HintAnswer:
            found = last(found_in_rounds(advisor, asked, state_for(request, asked, bot)))
            return hint_answer(asked, request, advisor, found)

        return await (self._slow if is_slow(advisor.depth, advisor.rollout) else self._quick).run(work)

    async def table(self, request: TableRequest, language: str) -> TableAnswer:
        """One action at a saved table, or a new table"""
        takes_long = len(request.save or "") > _LONGEST_QUICK_SAVE
        if advisor := thinker_of(request):
            self.host.require_allowed(advisor.depth, advisor.rollout)
            takes_long |= is_slow(advisor.depth, advisor.rollout)
        return await (self._slow if takes_long else self._quick).run(
            partial(table_answer, request, self.host, language)
        )

    async def review(self, request: ReviewRequest, language: str) -> ReviewAnswer:
        """Every decision and roll of a record, rated"""
        self.host.require_allowed(request.depth, request.rollout)
        return await self._slow.run(partial(review_answer, request, self.host, language))


class Route(NamedTuple):
    request: type[Request]
    answer: type
    run: Callable[[Service, Any, str], Awaitable[object]]


ROUTES = {
    "/v1/moves": Route(Question, MovesAnswer, Service.moves),
    "/v1/hint": Route(HintRequest, HintAnswer, Service.hint),
    "/v1/table": Route(TableRequest, TableAnswer, Service.table),
    "/v1/review": Route(ReviewRequest, ReviewAnswer, Service.review),
}
HEALTH = "/v1/health"
