"""A game of Pass the Bomb, and what the table can do between its rounds."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Self

from companion.games.bomb import FEWEST_PLAYERS, MOST_PLAYERS, Bomb, Phase
from companion.host import phrases
from companion.host.bomb.burning import Burning
from companion.host.effects import Json, Prepare
from companion.host.lines import bomb as lines
from companion.host.match import Evening, Match, MatchScene
from companion.host.menu import open_menu, pause_action
from companion.host.options import Game
from companion.host.questions import Choice, ask_who, never_mind
from companion.host.stage import Action, Scene, Stage
from companion.host.view import BombView
from companion.words.deck import load_deck

SHORTER_GAMES = (1, 2, 3, 5)  # cards left


class BombMatch(Match[Bomb]):
    kind, name, rules, ways_to_ask = Game.BOMB, lines.NAME, lines.RULES, phrases.BOMB
    player_counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)

    def __init__(self, stage: Stage, evening: Evening, game: Bomb, dealt: Sequence[str] = ()) -> None:
        super().__init__(stage, evening, game)
        self.no_derivatives = stage.options.no_derivatives
        self._dealt = list(dealt)

    @classmethod
    def new(cls, stage: Stage, evening: Evening, players: Sequence[str]) -> Self:
        return cls(stage, evening, Bomb.new(players, stage.options.cards))

    @classmethod
    def restore(cls, stage: Stage, evening: Evening, record: Json) -> Self:
        game = Bomb(
            players=tuple(record["players"]),
            starter=record["starter"],
            penalties=dict(record["penalties"]),
            cards=record["cards"],
            losers=tuple(record["losers"]),
            tied=tuple(record["tied"]),
        )
        match = cls(stage, evening, game, record["dealt"])
        match.no_derivatives = record["no_derivatives"]
        return match

    def record(self) -> Json:
        # A round in progress is left out: after a power cut it is played again.
        game = self.game
        return {
            "starter": game.starter,
            "penalties": dict(game.penalties),
            "cards": game.cards,
            "losers": list(game.losers),
            "tied": list(game.tied),
            "dealt": list(self._dealt),
            "no_derivatives": self.no_derivatives,
        }

    def summary(self) -> Json:
        return {"losers": list(self.game.losers), "cards": self.game.score, "winner": self.game.winner}

    def standing(self) -> str:
        return lines.score(self.game.score)

    def title(self) -> str:
        game = self.game
        return lines.title(len(game.losers) + 1, game.cards, is_tie_break=bool(game.tied))

    def view(self) -> BombView:
        game = self.game
        if (now := game.round) is None:
            return BombView(game.score, "" if game.winner else self.title(), game.starter)
        words = tuple(map(self.stage.lexicon.for_display, now.said))
        rule = lines.DIE_RULES[now.face]
        return BombView(game.score, self.title(), now.holder, now.card, now.face.value, rule, words, now.challenged)

    def next_turn(self) -> Scene:
        return BetweenRounds(self)

    def joined(self, player: str) -> Bomb:
        return self.game.join(player)

    def welcome(self, player: str) -> str:
        return f"{super().welcome(player)} {lines.level_with_last(self.game.score[player])}"

    def undoing(self, undone: Bomb) -> str:
        return lines.ROUND_UNDONE if undone.losers != self.game.losers else super().undoing(undone)

    def corrections(self) -> list[Action]:
        return [*super().corrections(), Action(lines.CHANGE_LOSER, phrases.CHANGE_LOSER, self._ask_for_loser)]

    def between_turns(self) -> list[Action]:
        *others, quit_game = super().between_turns()
        return [*others, Action(lines.SHORTEN, phrases.SHORTEN, self._ask_how_short), quit_game]

    def deal(self) -> None:
        stage, deck = self.stage, [card.letters for card in load_deck()]
        card = stage.luck.card([card for card in deck if card not in self._dealt] or deck)
        self._dealt.append(card)
        self.game = self.game.light(card, stage.luck.face())
        stage.go(Burning(self, stage.luck.fuse(*stage.options.fuse)))

    def end_round(self, ended: Bomb) -> None:
        stage, before, loser = self.stage, self.game.abandon_round(), ended.losers[-1]
        self.move(ended, undo_to=before)
        stage.report("bang", loser=loser, cards=ended.score)
        stage.say(lines.drops_out(loser) if before.tied else lines.takes_card(loser, ended.score[loser]))
        if ended.tied and not before.tied:
            stage.say(self.standing(), lines.tie(ended.tied) if ended.phase is Phase.WAITING else "")
        self.carry_on()

    def _ask_for_loser(self) -> None:
        def change(loser: str) -> None:
            self.game = self._history.pop()
            self.end_round(self.game.lose(loser))

        if self._history and len(self._history[-1].losers) < len(self.game.losers):
            ask_who(self.stage, lines.WHO_HELD_IT, self._history[-1].contenders, change)
        else:
            self.stage.say(lines.NO_LOSER_TO_CHANGE)

    def _ask_how_short(self) -> None:
        def shorten(cards_left: int) -> None:
            self.move(self.game.shorten(cards_left))
            self.stage.report("shortened", cards=self.game.cards)

        choices = [
            Action(lines.cards_left(left), phrases.counting(left, "more|card|cards"), partial(shorten, left))
            for left in SHORTER_GAMES
            if self.game.shorten(left) is not self.game
        ]
        if choices:
            self.stage.push(Choice(self.stage, lines.HOW_MANY_MORE, [*choices, never_mind()]))
        else:
            self.stage.say(lines.CANNOT_SHORTEN)


class BetweenRounds(MatchScene):
    def __init__(self, match: BombMatch) -> None:
        super().__init__(match)
        self._match = match

    def enter(self) -> None:
        game = self._match.game
        self.stage.say(lines.to_start(self._match.title(), game.starter))
        self.stage.do(Prepare(tuple(map(lines.holder, game.contenders))))
        self.stage.wait_for_button()

    def press(self) -> None:
        self._match.deal()

    def hold(self) -> None:
        open_menu(self)

    def actions(self) -> list[Action]:
        start = Action(lines.NEXT_ROUND, phrases.NEXT_ROUND, self._match.deal, in_menu=False)
        return [start, pause_action(self), *self._match.between_turns()]
