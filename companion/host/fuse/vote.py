"""The vote on a word that was still under challenge at the bang."""

from functools import partial

from companion.english import common
from companion.english import fuse as lines
from companion.host.dialogue.actions import Action
from companion.host.dialogue.button import PressOrHold
from companion.host.dialogue.questions import Question
from companion.host.fuse.match import FuseMatch
from companion.host.fuse.requests import mid_round
from companion.host.table.scene import GameScene
from companion.messages import events
from companion.words.lexicon import MASK


class Voting(GameScene[FuseMatch]):
    def enter(self) -> None:
        word = self.match.view().doubted
        (requests, changes) = mid_round(self.match)
        answers = [
            Action(lines.FINAL_STANDS, partial(self._settle, stands=True)),
            Action(lines.FINAL_FAILS, partial(self._settle, stands=False)),
            Action(common.UNDO, partial(self.match.call_off_round, lines.ROUND_UNDONE), in_menu=False),
            *requests,
        ]
        text = lines.vote("" if word == MASK else word)
        self.stage.push(Question(self.stage, text, answers, PressOrHold, changes, help=f"{text} {lines.VOTE_HELP}"))

    def _settle(self, *, stands: bool) -> None:
        loser = self.match.state.vote(stands=stands).losers[-1]
        self.stage.do(events.Voted(stands, loser))
        self.match.end_round(loser, is_late=True)
