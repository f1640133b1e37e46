"""What the table may ask for while a round waits on a pause or a vote."""

from dataclasses import dataclass, replace
from functools import partial

from companion.english import common
from companion.english import fuse as lines
from companion.host.fuse.table import FuseTable
from companion.host.house_rules import rule_actions
from companion.host.match import MatchScene
from companion.host.questions import Menu
from companion.host.stage import Action
from companion.messages.inputs import Heard


@dataclass(frozen=True)
class MidRound:
    """A change of players or rules must wait, and the box says so."""

    match: FuseTable

    def requests(self) -> list[Action]:
        changes = (*self.match.roster().actions(), *rule_actions(self.match.stage), *self.match.own_requests())
        return list(map(self._put_off, changes))

    def interpret(self, heard: Heard) -> Action | None:
        return (meant := self.match.roster().interpret(heard)) and self._put_off(meant)

    def _put_off(self, action: Action) -> Action:
        return Action(action.command, partial(self.match.stage.say, lines.AFTER_THIS_ROUND), matters=False).unexpected


class FusePause(Menu):
    """Only a move or "carry on" lights the fuse again: asking for the score must not cost anyone the round."""

    def __init__(self, beneath: MatchScene[FuseTable], *, by_button: bool) -> None:
        mid_round = MidRound(beneath.match)
        super().__init__(beneath, mid_round.requests(), mid_round.interpret, by_button=by_button)

    def _closing(self, answer: Action) -> Action:
        def stay_paused() -> None:
            self._beneath.pause(by_button=self._by_button)
            answer.do()

        plays_on = answer.matters or answer.command.intent == common.CARRY_ON.intent
        return super()._closing(answer if plays_on else replace(answer, do=stay_paused))
