"""The bomb going round the table: passes, refusals, clues, challenges and votes."""

import math
from dataclasses import dataclass, field, replace
from functools import partial

from companion.english import fuse as lines
from companion.games.bomb import Bomb
from companion.host.dialogue.actions import Action, Step
from companion.host.fuse.helping import pace_for
from companion.host.fuse.match import FuseMatch
from companion.host.fuse.robot import RobotTurn
from companion.host.fuse.timer import Phase, RoundTimer
from companion.host.fuse.view import FuseView, Illustrated
from companion.messages import events
from companion.messages.effects import Cue, Sound
from companion.messages.records import QUICKEST
from companion.messages.views import Place
from companion.understanding.referee import Attempt
from companion.words.pictures import picture_of
from companion.words.puzzle import TABLE_MAY_ALLOW, USED_UP

# In seconds.
SAME_BREATH = 0.7  # "brick! brick!" is one answer, and earns no refusal
AFTER_A_LESSON = 7.0  # the fuse lasts this long from when a lesson begins
STUCK = 8.0  # a child who cannot read is given a clue after this long, and the answer after as long again


@dataclass
class Turn:
    """One player's time with the bomb."""

    began_at: float
    burnt_before: float  # seconds of the fuse
    robot: RobotTurn | None = None
    answered_at: float = -math.inf  # when the word that began it was accepted, if one did
    refused: Attempt | None = None  # the holder's last try
    clue: str = ""  # the word that the holder has had a clue to
    clues: int = 0  # how many they have had
    shown_clue: Illustrated | None = None
    deferred: list[Step] = field(default_factory=list)  # what was reported under a menu, or during the prompt


class Passing:
    def __init__(self, match: FuseMatch, timer: RoundTimer) -> None:
        self._match, self._stage, self._timer, self._fuse = match, match.stage, timer, timer.fuse
        self._undo: list[Bomb] = []
        self._prompt_was_read = False  # in a mixed game, the card waits for the first player who must answer it
        self._passed_until = -math.inf  # the bomb has been passed for any word begun before this
        self._words_before_the_prompt = 0  # which answered one that was skipped
        self._clued: set[str] = set()  # the answers that have had a clue in this round
        self._new_turn(match.stage.clock.now)
        self._fuse.last_at_least(match.options.shortest_turn, match.stage.clock.now)

    def held_for(self, at: float) -> float:
        return self._fuse.burnt(at) - self.turn.burnt_before

    def show(self, view: FuseView) -> FuseView:
        return replace(view, words=view.words[self._words_before_the_prompt :], clue=self.turn.shown_clue)

    def moves(self, at: float) -> list[Action]:
        """Empty for a request that was made before the bomb last moved."""
        if at < self.turn.began_at:
            return []
        undo = Action(lines.UNDO_PASS, partial(self._undo_move, at), is_possible=bool(self._undo))
        if self._match.round.challenged:
            fails = Action(lines.FAILS, partial(self._vote, at, stands=False))
            return [undo, fails, Action(lines.STANDS, partial(self._vote, at, stands=True))]
        has_a_word = self._match.round.latest is not None
        pass_back = Action(lines.PASS_IT_BACK, partial(self._pass_back, at), place=Place.HAND, is_possible=has_a_word)
        return [undo, pass_back, Action(lines.CHALLENGE, self._challenge, in_menu=False)]

    def press(self, at: float) -> None:
        """Passes the bomb without judging a word. Nobody passes for the robot."""
        if self._match.round.challenged:
            self._passed_until = at
            self._vote(at, stands=True)
        elif not self.turn.robot:
            refused, self._passed_until = self.turn.refused, at
            unknown_word = refused.ruling.word if refused and refused.ruling.reason in TABLE_MAY_ALLOW else None
            self.pass_on(unknown_word, at, by="button")

    def is_the_holders(self, attempt: Attempt) -> bool:
        """Nobody answers for the robot, for an earlier holder, or with speech that the bomb has passed for."""
        return attempt.began >= self._passed_until and attempt.at >= self.turn.began_at and not self.turn.robot

    def note_if_passed(self, attempt: Attempt) -> None:
        """A press, or the words that led in to it, may have passed the bomb for this word already."""
        ruling = attempt.ruling
        if attempt.began < self._passed_until and (ruling.accepted or ruling.reason in TABLE_MAY_ALLOW):
            self._match.state = self._match.state.name_the_pass(ruling.word)
            self._stage.do(events.Noted(self._stage.lexicon.for_display(ruling.word)))

    def accept(self, attempt: Attempt) -> None:
        self._passed_until = attempt.at
        self.pass_on(attempt.ruling.word, attempt.at, by="word", spoken_for=attempt.at - attempt.began)
        self.turn.answered_at = self._stage.clock.now

    def refuse(self, attempt: Attempt) -> None:
        reason = attempt.ruling.reason
        is_same_breath = reason in USED_UP and attempt.began <= self.turn.answered_at + SAME_BREATH
        if is_same_breath:
            return
        self.turn.refused = attempt
        if self._timer.phase is Phase.BANGED:
            return
        cue = Cue.REPEATED if reason in USED_UP else Cue.WRONG
        if reason is None or reason in TABLE_MAY_ALLOW:
            cue = Cue.NOT_HEARD
        word = self._stage.lexicon.for_display(attempt.ruling.word)
        holder = self._match.round.holder
        self._stage.do(Sound(cue), events.Refused(word, reason.value if reason else "not-heard", holder))
        self._teach(cue.name.lower(), lines.TONES[cue])

    def pass_on(self, word: str | None, at: float, by: str, spoken_for: float = 0) -> None:
        """A word that came before the fuse was lit still took as long as it took to say."""
        stage, match = self._stage, self._match
        stage.speech.hush()
        stage.do(Sound(Cue.PASS))
        self._move_with_shortest_turn(match.state.pass_on(word, max(self.held_for(at), spoken_for, QUICKEST)), at)
        stage.do(events.Accepted(word and stage.lexicon.for_display(word), match.round.holder, by))
        if self._prompt_was_read or not self._is_for_the_holder():
            stage.say(match.prompt.call(match.round.holder))
        else:
            stage.explain(match.prompt.call(match.round.holder), *self.reading())

    def reading(self) -> list[str]:
        """The holder's prompt, after any lesson that it needs. It is taken to be said."""
        match, prompt = self._match, self._match.holders_prompt
        self._prompt_was_read |= self._is_for_the_holder()
        new_lessons = (match.lesson_if_new(lesson, text) for lesson, text in prompt.lessons().items())
        return [*new_lessons, prompt.read_out(self._stage.lexicon)]

    @property
    def stuck_at(self) -> float:
        """When the holder should be given a clue without asking."""
        turn = self.turn
        needs_none = turn.clues > 1 or self._match.reads(self._match.round.holder)
        return math.inf if needs_none else self._fuse.time_when_burnt(turn.burnt_before + STUCK * (turn.clues + 1))

    def give_a_clue(self) -> None:
        """First something to think of, and then the word."""
        match, ideas = self._match, self._match.ideas()
        clues = match.holders_prompt.clues(ideas, for_a_reader=match.reads(match.round.holder))
        self.turn.clues += 1
        if not ideas:
            self._stage.say(lines.NO_CLUE)
        elif self.turn.clue in ideas:
            self._tell_the_clue(lines.I_KNOW_ONE, lines.how_about(self.turn.clue))
        else:
            fresh = [word for word in clues if word not in self._clued]
            self.turn.clue = self._stage.luck.pick("word", fresh or list(clues))
            self._clued.add(self.turn.clue)
            self._tell_the_clue(lines.HERE_IS_A_CLUE, clues[self.turn.clue])

    def forget_the_prompt(self) -> None:
        self._undo, self.turn.deferred, self._prompt_was_read = [], [], False
        self.turn.shown_clue = None
        self._words_before_the_prompt = len(self._match.round.said)

    def _tell_the_clue(self, preamble: str, text: str) -> None:
        """The voice has the preamble ready, and makes the rest while it says that."""
        self.turn.shown_clue = Illustrated(text, picture_of(self.turn.clue))
        self._stage.say(preamble, text)

    def _is_for_the_holder(self) -> bool:
        return self._match.holders_prompt is self._match.prompt

    def _vote(self, at: float, *, stands: bool) -> None:
        self._move_with_shortest_turn(self._match.state.vote(stands=stands), at)
        holder = self._match.round.holder
        self._stage.do(Sound(Cue.PASS if stands else Cue.WRONG), events.Voted(stands, holder))
        self._stage.say(lines.voted(stands), self._match.prompt.call(holder))

    def _challenge(self) -> None:
        """It moves nothing, since the box cannot tell who spoke."""
        if self._match.round.latest:
            self._stage.say(lines.CHALLENGED)
            self._teach("challenge", lines.HOW_TO_CHALLENGE)
        else:
            self._stage.say(lines.NO_WORD_YET)

    def _pass_back(self, at: float) -> None:
        game = self._match.state.pass_back()
        if game is self._match.state:
            self._stage.do(Sound(Cue.WRONG))
            return
        self._move(game, at)
        self._stage.do(events.PassedBack(self._match.round.holder))
        self._stage.say(lines.back_to(self._match.round.holder))
        self._teach("vote", lines.HOW_TO_VOTE)

    def _undo_move(self, at: float) -> None:
        match = self._match
        if not self._undo:
            self._stage.do(Sound(Cue.WRONG))
            return
        match.state = self._undo.pop()
        while self._undo and match.is_robot(match.round.holder):  # it would only answer again
            match.state = self._undo.pop()
        self._new_turn(at)
        self._stage.do(events.Undone({"holder": match.round.holder}))
        self._stage.say(lines.back_to(match.round.holder))

    def _move_with_shortest_turn(self, game: Bomb, at: float) -> None:
        """Makes a move that leaves the holder needing a word."""
        self._move(game, at)
        self._fuse.last_at_least(self._match.options.shortest_turn, self._stage.clock.now)

    def _move(self, game: Bomb, at: float) -> None:
        self._undo.append(self._match.state)
        self._match.state = game
        self._new_turn(at)

    def _new_turn(self, at: float) -> None:
        match, burnt = self._match, self._fuse.burnt(at)
        self.turn = Turn(at, burnt, RobotTurn(match, burnt) if match.is_robot(match.round.holder) else None)
        self.set_the_pace(at)
        self._stage.guard.new_turn()

    def set_the_pace(self, at: float) -> None:
        match = self._match
        people = [player for player in match.state.contenders if not match.is_robot(player)]
        self._fuse.set_pace(pace_for(match.round.holder, people, match.options, self._stage.family), at)

    def _teach(self, lesson: str, text: str) -> None:
        if self._timer.phase is Phase.BURNING and self._match.lesson_if_new(lesson, text):
            self._stage.say(text)
            self._fuse.last_at_least(AFTER_A_LESSON, self._stage.clock.now)
