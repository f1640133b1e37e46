"""A game against the fuse, apart from its scenes: the end of each round, the score, and the corrections."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from companion.english import common
from companion.english import fuse as lines
from companion.games.bomb import Bomb, Pass, Phase, Round
from companion.host.fuse.prompt import Prompt
from companion.host.fuse.remarks import remark
from companion.host.fuse.view import FuseView
from companion.host.house_rules import lend_a_hand, withdraw_a_hand
from companion.host.match import Match
from companion.host.questions import ask, naming, yes_or_no
from companion.host.stage import Action
from companion.messages import Json, events
from companion.messages.effects import Remember
from companion.messages.views import Place
from companion.records import Answer, longest, quickest
from companion.words.lexicon import MASK
from companion.words.rudeness import is_grim
from companion.words.spelling import letters

SHORTER_GAMES = (1, 2, 3, 5)  # cards left
SUGGESTIONS = 8  # the word offered after a bang is one of this many most vivid
STUCK = 8.0  # seconds; only a loser who had this long is told a word
FAR_BEHIND = 2  # penalties more than the leader has


class FuseTable(Match[Bomb]):
    prompt: Prompt  # of the round in hand
    _answers: Sequence[Answer] = ()
    _dealt: Sequence[str] = ()
    _last_pass: Pass | None = None  # of the round before

    @abstractmethod
    def deal(self) -> None:
        """Find the next round's prompt, and light it."""

    @abstractmethod
    def draw(self) -> Prompt:
        """A prompt that the box chooses for itself."""

    def lessons(self) -> str:
        """What must be explained before this prompt."""
        return self.once("pass", lines.HOW_TO_PASS)

    @abstractmethod
    def prompt_lines(self) -> Sequence[str]:
        """Whatever the next round's prompt may need said, most urgent first."""

    @property
    def round(self) -> Round:
        assert self.game.round is not None
        return self.game.round

    @property
    def asked(self) -> Prompt:
        """Of the holder."""
        return self.prompt

    @property
    def doubted(self) -> str:
        """The word under challenge, as it may be shown."""
        latest = self.round.latest if self.round.challenged else None
        return self.stage.lexicon.for_display(latest.word) if latest and latest.word else ""

    def read_out(self) -> str:
        return self.prompt.read_out(self.stage.lexicon)

    def call(self) -> str:
        """Tells the holder that the bomb has come to them."""
        return lines.holder(self.round.holder)

    def is_worth_remembering(self, word: str, speaker: str) -> bool:
        """Whether the box would know it next time, as one of the family's own words."""
        return False

    def least_dealt(self, what: str, deck: Sequence[str]) -> str:
        """Deals one, so that a small deck goes round again."""
        fewest = min(map(self._dealt.count, deck))
        card = self.stage.luck.pick(what, [card for card in deck if self._dealt.count(card) == fewest])
        self._dealt = [*self._dealt, card]
        return card

    def ideas(self, most: int) -> list[str]:
        return self.asked.ideas(self.stage.lexicon, self.round.said, most)

    def answers(self) -> list[Answer]:
        # Those of later rounds were undone, and an earlier release may have kept a word that we know to be rude.
        kept = (answer for answer in self._answers if answer.round < len(self.game.losers))
        return [answer for answer in kept if self.stage.lexicon.for_display(answer.word) != MASK]

    def save(self, *, abandoned: bool = False) -> None:
        self.stage.evening.answers[self] = self.answers()
        super().save(abandoned=abandoned)

    def summary(self) -> Json:
        return {"losers": list(self.game.losers), "cards": self.game.score, "winner": self.game.winner}

    def view(self) -> FuseView:
        game = self.game
        score = (lines.LIVES, game.lives_left) if game.lives else (lines.CARDS, game.score)
        if (now := game.round) is None:
            return FuseView(*score, "" if game.winner else lines.title(game), game.starter)
        words = tuple(map(self.stage.lexicon.for_display, now.said))
        title = lines.title(game)
        return FuseView(*score, title, now.holder, words, now.challenged, game.next_up, now.banged, self.doubted)

    def standing(self) -> str:
        return lines.lives(self.game.lives_left) if self.game.lives else lines.score(self.game.score)

    def highlights(self) -> str:
        said = (answer for game in self.stage.evening.answers.values() for answer in game)
        answers = [answer for answer in said if not is_grim(letters(answer.word))]
        return lines.highlights(longest(answers), quickest(answers))

    def whose_turn(self) -> str:
        return lines.has_the_bomb(self.round.holder) if self.game.round else lines.starts(self.game.starter)

    def is_far_behind(self, player: str, game: Bomb) -> bool:
        return game.score.get(player, 0) - min(game.score.values()) >= FAR_BEHIND

    def asides(self) -> list[Action]:
        cards_left = Action(lines.CARDS_LEFT, lambda: self.stage.say(lines.to_go(self.game)), matters=False)
        return [*super().asides(), cards_left, Action(lines.LAST_WORD, self._tell_last_word, matters=False)]

    def joined(self, player: str, game: Bomb) -> Bomb:
        return game.join(player)

    def welcome(self, player: str) -> str:
        return f"{super().welcome(player)} {self.standing()}"

    def undoing(self, undone: Bomb) -> str:
        return lines.ROUND_UNDONE if undone.losers != self.game.losers else super().undoing(undone)

    def corrections(self) -> list[Action]:
        is_possible = bool(self._before_the_last_bang)
        return [
            *super().corrections(),
            Action(lines.CHANGE_LOSER, self._ask_for_loser, place=Place.HAND, is_possible=is_possible),
        ]

    def own_requests(self) -> list[Action]:
        last_round = Action(lines.LAST_ROUND, partial(self._shorten, 1), in_menu=False)
        changes = {lines.helping: lend_a_hand, lines.not_helping: withdraw_a_hand}
        helps = (
            Action(about(who), partial(do, self.stage, who), False)
            for about, do in changes.items()
            for who in self.people
        )
        return [
            Action(common.SHORTEN, self._ask_how_short, is_possible=self.game.shorten(1) is not self.game),
            last_round,
            *helps,
        ]

    def end_round(self, loser: str, held_for: float = math.nan) -> None:
        """`held_for` is how many seconds the loser had, unless a vote has settled it."""
        stage, missed, new_words = self.stage, self.ideas(SUGGESTIONS), []
        earlier, kept, latest = self.answers(), list[Answer](), self.round.latest
        for each in self.round.upheld(loser):
            if (
                each.word
                and not self.is_robot(each.speaker)
                and (shown := stage.lexicon.for_display(each.word)) != MASK
            ):
                kept.append(Answer(len(self.game.losers), each.speaker, shown, round(each.seconds, 1)))
                new_words += [each.word] * self.is_worth_remembering(each.word, each.speaker)
        passer = latest.speaker if latest and not self.is_robot(latest.speaker) else ""
        aside, hint = remark(stage, kept, earlier, passer, held_for), stage.luck.pick("word", missed) if missed else ""
        if hint and not (aside or self.rules.brief) and (held_for >= STUCK or not self.round.said):
            aside = stage.vary(lines.WOULD_HAVE_WORKED).format(hint)
        self._answers, self._last_pass, self.game = [*earlier, *kept], latest, self.game.abandon_round()
        self._penalise(loser, hint, aside)
        for word in reversed(new_words):
            stage.push(yes_or_no(stage, lines.remember(word), partial(self._remember, word)))

    def call_off_round(self, why: str) -> None:
        self.game = self.game.abandon_round()
        self.carry_on(events.CalledOff(), why)

    def _penalise(self, loser: str, hint: str = "", aside: str = "", since: Sequence[Bomb] = ()) -> None:
        """`since` is each state of the game since the round, if the table is changing the loser."""
        stage, before = self.stage, self.game
        self.move(before.lose(loser))
        for earlier, later in pairwise(since):
            self.move(self.game.changed_as(earlier, later))
        stage.do(events.Bang(loser, self.game.score))
        stage.say(stage.vary(lines.loses(before, before.lose(loser))).format(loser))
        stage.do(*[events.Suggested(hint)] * bool(hint))
        stage.say(aside)
        if self.game.tied and not before.tied and not before.lives:
            stage.say(self.standing(), lines.tie(self.game.tied) if self.game.phase is Phase.WAITING else "")
        self.carry_on()

    def _tell_last_word(self) -> None:
        now = self.game.round
        if (last := (now.latest or next(reversed(now.settled), None)) if now else self._last_pass) is None:
            self.stage.say(lines.NO_WORD_YET)
        elif last.word and (shown := self.stage.lexicon.for_display(last.word)) != MASK:
            self.stage.say(lines.last_word(last.speaker, shown))
        else:
            self.stage.say((lines.unrepeatable if last.word else lines.passed_by_button)(last.speaker))

    def _remember(self, word: str) -> None:
        self.stage.evening.change(own_words=self.rules.own_words | {word})
        self.stage.do(Remember(word), events.Remembered(word))

    @property
    def _before_the_last_bang(self) -> list[Bomb]:
        return [game for game in self.history if len(game.losers) < len(self.game.losers)]

    def _ask_for_loser(self) -> None:
        def change(loser: str) -> None:
            since = [*self.history[len(earlier) :], self.game]
            *self.history, self.game = earlier
            self._penalise(loser, since=since)

        if earlier := self._before_the_last_bang:
            still_here = [player for player in earlier[-1].contenders if player in self.game.players]
            ask(self.stage, lines.WHO_HELD_IT, naming(still_here, change))
        else:
            self.stage.say(lines.NO_LOSER_TO_CHANGE)

    def _shorten(self, cards_left: int) -> None:
        if self.game.shorten(cards_left) is self.game:
            self.stage.say(lines.CANNOT_SHORTEN)
        else:
            self.move(self.game.shorten(cards_left))
            self.carry_on(events.Shortened(self.game.cards), lines.to_go(self.game) if cards_left > 1 else "")

    def _ask_how_short(self) -> None:
        shorter = [left for left in SHORTER_GAMES if self.game.shorten(left) is not self.game]
        if shorter:
            ask(
                self.stage,
                lines.HOW_MANY_MORE,
                [Action(lines.cards_left(n), partial(self._shorten, n)) for n in shorter],
            )
        else:
            self.stage.say(lines.CANNOT_SHORTEN)
