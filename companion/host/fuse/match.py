"""A match against the fuse: its prompts, its words, and the end of each round."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from companion.english import common
from companion.english import fuse as lines
from companion.games.bomb import Bomb, Pass, Round
from companion.games.options import Options
from companion.host.dialogue.actions import Action
from companion.host.dialogue.questions import ask_yes_or_no
from companion.host.dialogue.stage import Scene, Stage
from companion.host.fuse.awards import awards_for
from companion.host.fuse.helping import note_loss, note_pass
from companion.host.fuse.prompt import Prompt
from companion.host.fuse.remarks import new_record, remark
from companion.host.fuse.view import FuseView
from companion.host.table.awards import Award
from companion.host.table.match import Exits, GameKind, Match
from companion.messages import Json, events
from companion.messages.effects import Remember
from companion.messages.records import QUICKEST, FusePlay, GoodWord, RoundResult
from companion.words.lexicon import MASK

SUGGESTIONS = 8  # a clue, or the word offered after a bang, is one of this many most vivid
STUCK = 8.0  # seconds; only a loser who had this long is told a word
FAR_BEHIND = 2  # penalties more than the leader has


class Dealer(ABC):
    """All that one game against the fuse differs from another in."""

    @abstractmethod
    def draw(self, match: FuseMatch) -> Prompt: ...

    @abstractmethod
    def lines_to_prepare(self, match: FuseMatch) -> Sequence[str]:
        """Whatever the next prompt may need said, most urgent first."""

    def ask_the_table(self, match: FuseMatch) -> Scene | None:
        """The scene in which the table gives the next prompt, if the box is not to draw it."""
        return None

    def suited(self, match: FuseMatch) -> Prompt:
        """The prompt in hand, now that somebody has turned out to be a reader or not."""
        return match.prompt

    def background_actions(self, match: FuseMatch) -> list[Action]:
        return []

    def show(self, match: FuseMatch, view: FuseView) -> FuseView:
        """Adds the prompt to the view."""
        return view


class FuseMatch(Match[Bomb]):
    prompt: Prompt  # of the round in hand

    def __init__(
        self, kind: GameKind[Any], stage: Stage, lobby: Exits, options: Options, play: FusePlay, dealer: Dealer
    ) -> None:
        super().__init__(kind, stage, lobby, options, play.game)
        self.dealer = dealer
        self.history = list(play.history)
        self.no_derivatives = play.no_derivatives
        self.last_pass: Pass | None = None  # of the round before
        self._words = list(play.words)
        self.news = ""  # which waits for the next round, so as not to come with a loss
        self._rounds = list(play.rounds)
        self._dealt = list(play.dealt)

    @property
    def round(self) -> Round:
        assert self.state.round is not None
        return self.state.round

    @property
    def holders_prompt(self) -> Prompt:
        """In a mixed game, a child's is not the card."""
        return self.prompt.for_player(self.round.holder)

    @property
    def is_mid_round(self) -> bool:
        return self.state.round is not None

    def reads(self, player: str) -> bool:
        return self.is_robot(player) or self.stage.family.person(player).reads

    def suit_the_players(self) -> None:
        if self.is_mid_round:
            self.prompt = self.dealer.suited(self)
            self.stage.explain(self.holders_prompt.read_out(self.stage.lexicon))

    def draw_from(self, what: str, deck: Sequence[str], soonest: Sequence[str] = ()) -> str:
        """None comes back until the others have had their turn, on this evening or an earlier one."""
        family, dealt = self.stage.family, self.stage.family.memory.dealt
        if all(f"{what}:{card}" in dealt for card in deck):
            dealt -= {f"{what}:{card}" for card in deck}
        fresh = [card for card in deck if f"{what}:{card}" not in dealt]
        fewest = min(map(self._dealt.count, fresh))  # the deck may have gone round in this game
        fresh = [card for card in fresh if self._dealt.count(card) == fewest]
        card = self.stage.luck.pick(what, [card for card in fresh if card in soonest] or fresh)
        family.note_dealt(dealt | {f"{what}:{card}"})
        self._dealt.append(card)
        return card

    def ideas(self, most: int = SUGGESTIONS) -> list[str]:
        """Words that the holder could say."""
        return self.holders_prompt.ideas(self.stage.lexicon, self.round.said, most)

    def end_round(self, loser: str, held_for: float = math.nan, clued: str = "", *, is_late: bool) -> None:
        """`held_for` is the loser's seconds, unless a vote has settled it. `clued` is the answer to their clue.

        It is late if the table has had to wait since the bang.
        """
        stage = self.stage
        ideas = self.ideas()
        latest = self.round.latest
        passes = [each for each in self.round.upheld(loser) if self._is_for_the_records(each)]
        earlier = self._standing_words()
        words = list(map(self._as_recorded, passes))
        passer = latest.speaker if latest and not self.is_robot(latest.speaker) else ""
        hint = stage.luck.pick("word", [clued] if clued in ideas else ideas) if ideas else ""
        self.news = new_record(stage, self.id, words, earlier)
        aside = ""
        if clued in ideas:  # a riddle always gets its answer
            aside = self._word_for_the_loser(hint, STUCK)
        elif not is_late and not self._has_more_to_tell(loser):
            aside = remark(stage, words, earlier, passer, held_for) or self._word_for_the_loser(hint, held_for)
        self._words = [*earlier, *words]
        self._note_the_turns(loser, passer, held_for)
        self.last_pass = latest
        self.state = self.state.abandon_round()
        self._penalise(loser, hint, aside)
        self._offer_to_remember(passes)

    def call_off_round(self, why: str) -> None:
        self.state = self.state.abandon_round()
        self.carry_on(events.CalledOff(), why)

    def before_the_last_bang(self) -> list[Bomb]:
        """The history up to then. It is empty if there is no loser to change."""
        return [game for game in self.history if len(game.losers) < len(self.state.losers)]

    def change_loser(self, loser: str) -> None:
        earlier = self.before_the_last_bang()
        since = [*self.history[len(earlier) :], self.state]
        *self.history, self.state = earlier
        self._penalise(loser, since=since)

    def saved_state(self) -> FusePlay:
        history = self._history_to_save()
        words, rounds = tuple(self._standing_words()), tuple(self._standing_rounds())
        return FusePlay(self.state, history, words, tuple(self._dealt), self.no_derivatives, rounds)

    def summary(self) -> Json:
        return {"losers": list(self.state.losers), "cards": self.state.score, "winner": self.state.winner}

    def view(self) -> FuseView:
        return self.dealer.show(self, FuseView.of(self.state, self.stage.lexicon))

    def standing(self) -> str:
        return lines.lives(self.state.lives_left) if self.state.lives else lines.score(self.state.score)

    def whose_turn(self) -> str:
        return lines.has_the_bomb(self.round.holder) if self.state.round else lines.starts(self.state.starter)

    def with_player(self, game: Bomb, player: str) -> Bomb:
        return game.join(player)

    def news_for(self, latecomer: str) -> str:
        return self.standing()

    def _penalise(self, loser: str, hint: str = "", aside: str = "", since: Sequence[Bomb] = ()) -> None:
        """`since` is each state of the game since the round, if the table is changing the loser."""
        stage, before = self.stage, self.state
        self.move(before.lose(loser))
        for earlier, later in pairwise(since):
            self.move(self.state.changed_as(earlier, later))
        stage.do(events.Bang(loser, self.state.score))
        stage.say(stage.vary(lines.loses(before, before.lose(loser))).format(loser))
        if hint:
            stage.do(events.Suggested(hint))
        stage.say(aside)
        if self.state.winner and not before.lives:
            stage.say(self.standing())
        self.carry_on()

    def _has_more_to_tell(self, loser: str) -> bool:
        """Between two rounds there is time for the loser and one thing more."""
        after = self.state.lose(loser)
        return bool(self.news or after.tied or after.starter != loser or lines.milestone(after))

    def _note_the_turns(self, loser: str, passer: str, held_for: float) -> None:
        family, was_timed = self.stage.family, not math.isnan(held_for)
        passes = [each for each in self.round.upheld(loser) if not self.is_robot(each.speaker)]
        for passed in passes:
            note_pass(passed, family)
        if was_timed and not self.is_robot(loser):
            note_loss(loser, held_for, family)
        wordless = tuple(each.speaker for each in passes if not self._is_for_the_records(each))
        escaped, to_spare = (passer or None, max(round(held_for, 1), QUICKEST)) if was_timed else (None, 0)
        self._rounds = [*self._standing_rounds(), RoundResult(len(self.state.losers), wordless, escaped, to_spare)]

    def _word_for_the_loser(self, hint: str, held_for: float) -> str:
        was_stuck = held_for >= STUCK or not self.round.said
        is_wanted = hint and was_stuck and not self.options.brief
        return self.stage.vary(lines.WOULD_HAVE_WORKED).format(hint) if is_wanted else ""

    def _offer_to_remember(self, passes: Sequence[Pass]) -> None:
        def remember(word: str) -> None:
            self.stage.change(own_words=self.options.own_words | {word})
            self.stage.do(Remember(word), events.Remembered(word))

        for each in reversed(passes) if self.options.use_own_words else ():
            is_new = not self.stage.lexicon.is_word(each.word or "")
            if each.word and is_new and self.prompt.takes_any_word_from(each.speaker):
                ask_yes_or_no(self.stage, lines.remember(each.word), partial(remember, each.word))

    def _is_for_the_records(self, passed: Pass) -> bool:
        return bool(passed.word) and not self.is_robot(passed.speaker) and self._as_recorded(passed).word != MASK

    def _as_recorded(self, passed: Pass) -> GoodWord:
        shown = self.stage.lexicon.for_display(passed.word or "")
        return GoodWord(len(self.state.losers), passed.speaker, shown, round(passed.seconds, 1))

    def _standing_words(self) -> list[GoodWord]:
        """Without those of rounds that were undone, or any that has since been listed as rude."""
        words = (said for said in self._words if said.round < len(self.state.losers))
        return [said for said in words if self.stage.lexicon.for_display(said.word) != MASK]

    def _standing_rounds(self) -> list[RoundResult]:
        return [result for result in self._rounds if result.round < len(self.state.losers)]

    def _take_back(self) -> None:
        self.news = ""
        super()._take_back()

    def _is_far_behind(self, player: str, game: Bomb) -> bool:
        return game.score[player] - min(game.score.values()) >= FAR_BEHIND

    def _undo_line(self, undone: Bomb) -> str:
        return lines.ROUND_UNDONE if undone.losers != self.state.losers else f"{common.UNDONE} {self.standing()}"

    def _awards(self) -> Iterable[Award]:
        from_the_start = [player for player in self.people if all(player in game.players for game in self.history)]
        return awards_for(self.saved_state(), self.stage.family, self.id, from_the_start)
