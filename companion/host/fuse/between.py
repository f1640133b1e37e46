"""While no fuse burns: the wait for the next round, and a vote that the bang came before."""

from functools import partial

from companion.english import common
from companion.english import fuse as lines
from companion.host.fuse.mid_round import MidRound
from companion.host.fuse.table import FuseTable
from companion.host.match import MatchScene
from companion.host.questions import Either
from companion.host.stage import Action
from companion.messages import events
from companion.messages.effects import Prepare
from companion.messages.inputs import Heard
from companion.words.lexicon import MASK


class BetweenRounds(MatchScene[FuseTable]):
    patience, press_label = 30, lines.NEXT_ROUND.label

    def enter(self) -> None:
        match, game, players = self.match, self.match.game, self.match.game.contenders
        starts = lines.starts(game.starter) if game.losers[-1:] != (game.starter,) else ""
        is_brisk = game.losers and self.stage.speech.is_speaking  # after a bang, the table knows what comes next
        how = match.once("start", lines.HOW_TO_START) or ("" if is_brisk else self.stage.vary(lines.READY))
        self.stage.say(
            lines.milestone(game), starts, match.once("pause", common.HOW_TO_PAUSE) if game.losers else "", how
        )
        losses = (each.format(player) for player in players for each in lines.loses(game, game.lose(player)))
        urgent = (*map(lines.holder, players), *lines.BOOM, *losses)
        self.stage.do(Prepare((*urgent, *match.prompt_lines(), *map(lines.back_to, players))))
        self.stage.floor.wants_button = True

    def press(self, at: float) -> None:
        self.match.deal()

    def actions(self, at: float) -> list[Action]:
        return [Action(lines.NEXT_ROUND, self.match.deal, in_menu=False), self.pausing, *self.match.between_turns()]

    def interpret(self, heard: Heard) -> Action | None:
        return self.match.roster().interpret(heard)

    def help(self) -> None:
        self.stage.say(lines.BETWEEN_HELP)

    def nudge(self) -> None:
        self.stage.say(lines.starts(self.match.game.starter), lines.HOW_TO_START)


class Vote(Either):
    def help(self) -> None:
        self.stage.say(self.text, lines.VOTE_HELP, self.hint())


class Voting(MatchScene[FuseTable]):
    def enter(self) -> None:
        word = self.match.doubted
        votes = {lines.FINAL_STANDS: True, lines.FINAL_FAILS: False}
        answers = [Action(command, partial(self._settle, stands)) for command, stands in votes.items()]
        answers.append(Action(common.UNDO, partial(self.match.call_off_round, lines.ROUND_UNDONE), in_menu=False))
        question, mid_round = lines.vote("" if word == MASK else word), MidRound(self.match)
        self.stage.push(Vote(self.stage, question, [*answers, *mid_round.requests()], mid_round.interpret))

    def _settle(self, stands: bool) -> None:
        loser = self.match.game.vote(stands=stands).losers[-1]
        self.stage.do(events.Voted(stands, loser))
        self.match.end_round(loser)
