"""A game of Pass the Bomb: dealing, the end of each round, and what the table can do in between."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Self

from companion.games.bomb import FEWEST_PLAYERS, MOST_PLAYERS, Bomb, Phase, Round
from companion.host import phrases, records
from companion.host.bomb.between import BetweenRounds, offer_to_remember
from companion.host.bomb.burning import Burning
from companion.host.bomb.printed import ReadingTheCard
from companion.host.effects import Json
from companion.host.lines import bomb as lines
from companion.host.match import Evening, Match
from companion.host.options import Deck, Game, Options
from companion.host.questions import Choice, ask_who, never_mind
from companion.host.stage import Action, Scene, Stage
from companion.host.view import BombView
from companion.words.deck import load_deck, playable_faces
from companion.words.lexicon import MASK
from companion.words.suggestions import offered_words
from companion.words.verdicts import Face, Puzzle

SHORTER_GAMES = (1, 2, 3, 5)  # cards left
HOUSE_RULES = ("shortest_turn", "child", "use_own_words")  # saved with the game, as is the deck
SUGGESTIONS = 8  # the word offered after a bang is one of this many most vivid


def cards_in(options: Options) -> Sequence[str]:
    cards = [card.letters for card in load_deck()]
    third = len(cards) // 3
    parts = {Deck.EASY: cards[:third], Deck.NORMAL: cards[third:-third], Deck.HARD: cards[-third:]}
    return options.own_deck or cards if options.deck is Deck.OWN else parts.get(options.deck, cards)


class BombMatch(Match[Bomb]):
    kind, name, rules, ways_to_ask = Game.BOMB, lines.NAME, lines.RULES, phrases.BOMB
    player_counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)

    def __init__(self, stage: Stage, evening: Evening, game: Bomb, dealt: Sequence[str] = ()) -> None:
        super().__init__(stage, evening, game)
        self.no_derivatives = stage.options.no_derivatives
        self._dealt = list(dealt)
        self._answers: list[records.Answer] = []

    @classmethod
    def new(cls, stage: Stage, evening: Evening, players: Sequence[str]) -> Self:
        return cls(stage, evening, Bomb.new(players, stage.options.cards, stage.options.lives))

    @classmethod
    def restore(cls, stage: Stage, evening: Evening, record: Json) -> Self:
        game = Bomb(
            players=tuple(record["players"]),
            starter=record["starter"],
            penalties=dict(record["penalties"]),
            cards=record["cards"],
            lives=record["lives"],
            losers=tuple(record["losers"]),
            tied=tuple(record["tied"]),
        )
        house = record["house"]
        stage.options = replace(stage.options, **{**house, "deck": Deck(house["deck"])})
        match = cls(stage, evening, game, record["dealt"])
        match.no_derivatives = record["no_derivatives"]
        match._answers = [records.Answer(**answer) for answer in record["answers"]]
        return match

    def record(self) -> Json:
        # A round in progress is left out: after a power cut it is played again.
        game, options = self.game, self.stage.options
        return {
            "starter": game.starter,
            "penalties": dict(game.penalties),
            "cards": game.cards,
            "lives": game.lives,
            "losers": list(game.losers),
            "tied": list(game.tied),
            "dealt": list(self._dealt),
            "no_derivatives": self.no_derivatives,
            "house": {rule: getattr(options, rule) for rule in HOUSE_RULES} | {"deck": options.deck.value},
            "answers": list(map(asdict, self.answers())),
        }

    def answers(self) -> list[records.Answer]:
        return [answer for answer in self._answers if answer.round < len(self.game.losers)]  # the rest were undone

    def summary(self) -> Json:
        return {"losers": list(self.game.losers), "cards": self.game.score, "winner": self.game.winner}

    def standing(self) -> str:
        return lines.lives(self.game.lives_left) if self.game.lives else lines.score(self.game.score)

    def highlights(self) -> str:
        # A game that an earlier release began may hold a word that it did not know to be rude.
        evening = (*self.stage.earlier_answers, *self.answers())
        answers = [answer for answer in evening if self.stage.lexicon.for_display(answer.word) != MASK]
        return lines.highlights(records.longest(answers), records.quickest(answers))

    def title(self) -> str:
        return lines.title(self.game)

    def view(self) -> BombView:
        game = self.game
        score = (lines.LIVES, game.lives_left) if game.lives else (lines.CARDS, game.score)
        if (now := game.round) is None:
            return BombView(*score, "" if game.winner else self.title(), game.starter)
        words = tuple(map(self.stage.lexicon.for_display, now.said))
        rule = lines.DIE_RULES[now.face]
        return BombView(*score, self.title(), now.holder, now.card, now.face.value, rule, words, now.challenged)

    def next_turn(self) -> Scene:
        return BetweenRounds(self)

    def joined(self, player: str) -> Bomb:
        return self.game.join(player)

    def welcome(self, player: str) -> str:
        return f"{super().welcome(player)} {self.standing()}"

    def undoing(self, undone: Bomb) -> str:
        return lines.ROUND_UNDONE if undone.losers != self.game.losers else super().undoing(undone)

    def corrections(self) -> list[Action]:
        return [*super().corrections(), Action(lines.CHANGE_LOSER, phrases.CHANGE_LOSER, self._ask_for_loser)]

    def between_turns(self) -> list[Action]:
        *others, quit_game = super().between_turns()
        return [*others, Action(lines.SHORTEN, phrases.SHORTEN, self._ask_how_short), quit_game]

    def puzzle(self) -> Puzzle:
        now = self.game.round
        assert now is not None
        return Puzzle(self.stage.lexicon, now.card, now.face, now.said, no_derivatives=self.no_derivatives)

    def lines_ahead(self) -> tuple[str, ...]:
        """What the next round may need at a moment's notice, most urgent first."""
        players = self.game.contenders
        return (
            *map(lines.holder, players),
            *map(lines.die, Face),
            lines.BOOM,
            *(lines.loses(self.game, self.game.lose(player)) for player in players),
            *lines.spellings(tuple(cards_in(self.stage.options)), self.stage.lexicon),
            *map(lines.back_to, players),
        )

    def deal(self) -> None:
        if self.stage.options.deck is Deck.PRINTED:
            self.stage.go(ReadingTheCard(self))
        else:
            self.deal_from_deck()

    def deal_from_deck(self) -> None:
        deck = cards_in(self.stage.options)
        fewest = min(map(self._dealt.count, deck))  # a small deck goes round again
        card = self.stage.luck.card([card for card in deck if self._dealt.count(card) == fewest])
        self.light(card, self.stage.luck.face(playable_faces(card, self.stage.lexicon)))

    def light(self, card: str, face: Face) -> None:
        self._dealt.append(card)
        self.game = self.game.light(card, face)
        self.stage.go(Burning(self, self.stage.luck.fuse(*self.stage.options.fuse)))

    def end_round(self, ended: Bomb) -> None:
        """`ended` is the game with its loser named. There is no round in hand if the table is changing that."""
        stage, played, before = self.stage, self.game.round, self.game.abandon_round()
        missed = offered_words(self.puzzle(), SUGGESTIONS) if played else []
        new_words = self._keep_answers(played, ended.losers[-1]) if played else []
        self.move(ended, undo_to=before)
        stage.report("bang", loser=ended.losers[-1], cards=ended.score)
        stage.say(lines.loses(before, ended))
        if missed:
            stage.report("suggested", word=(word := stage.luck.wording(missed)))
            stage.say(lines.would_have_worked(word))
        if ended.tied and not before.tied and not ended.lives:
            stage.say(self.standing(), lines.tie(ended.tied) if ended.phase is Phase.WAITING else "")
        self.carry_on()
        for word in reversed(new_words if stage.options.use_own_words else []):
            offer_to_remember(stage, word)

    def call_off_round(self, why: str) -> None:
        self.game = self.game.abandon_round()
        self.stage.report("called_off")
        self.stage.say(why)
        self.carry_on()

    def _keep_answers(self, played: Round, loser: str) -> list[str]:
        """Note the round's words for the records. Returns those that the lexicon lacks."""
        lexicon, number = self.stage.lexicon, len(self.game.losers)
        passes = [each for each in played.upheld(loser) if not self.is_robot(each.speaker)]
        clean = [(each, shown) for each in passes if each.word and (shown := lexicon.for_display(each.word)) != MASK]
        self._answers = self.answers()
        self._answers += [records.Answer(number, each.speaker, word, round(each.seconds, 1)) for each, word in clean]
        return [each.word for each, _ in clean if each.word and each.word not in lexicon]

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
