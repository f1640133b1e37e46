"""Choosing a game, starting or resuming it, and what comes after it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.english import common
from companion.english.intents import Intent
from companion.games.options import Options, Strength
from companion.host.catalogue import GAMES
from companion.host.dialogue.actions import Action, Status, Step, harmless, nothing
from companion.host.dialogue.interruptions import Asleep
from companion.host.dialogue.questions import (
    Asking,
    Question,
    ask,
    ask_yes_or_no,
    confirm,
    invitation_actions,
    never_mind,
)  # fmt: skip
from companion.host.dialogue.stage import Scene, Stage
from companion.host.lobby.seating import Seating
from companion.host.table.house_rules import rule_actions
from companion.host.table.match import Game, Match
from companion.host.table.requests import tell_whether_saved
from companion.host.table.scene import GameScene
from companion.messages import events
from companion.messages.effects import Quit, Save
from companion.messages.records import SavedGame

# A resumed game takes these from today's settings, unless the table chose them for it.
SET_FOR_THE_ROOM = ("strictness", "brief")


class Lobby:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.match: Match[Any] | None = None  # the latest
        self._has_played = False  # since power-on
        self._declined: SavedGame | None = None  # at power-on, so it is not offered again until something is played

    def open(self, game: str | None = None, players: Sequence[str] = ()) -> None:
        """Asks only for what is not given."""
        stage, last = self._stage, self._stage.family.last_game
        hello = common.HELLO_AGAIN if stage.last_players else common.HELLO
        stage.say("" if game and players else hello, stage.invitation)
        if last and last.winner:
            self._restore(last)  # its last move can still be put right
        if game and players:
            self._start(GAMES[game], players, stage.options)
        elif game:
            self._choose(GAMES[game])
        elif last and last.is_unfinished:
            self._offer(last, otherwise=partial(self._decline, last))
        else:
            self.ask_which_game()

    def ask_which_game(self) -> None:
        def put_the_question() -> None:
            question = Question(stage, common.which_game([kind.intent.label for kind in GAMES.values()]), choices)
            if stage.family.memory.talks and stage.last_players and not self._has_played:  # they know the question
                question.spoken_text = question.text.removeprefix(common.WHICH_GAME).strip()
            stage.push(question)

        stage = self._stage
        games, rules = _each_game(self._choose), _each_game(lambda kind: stage.say(kind.how_to_play))
        any_game = stage.luck.pick("game", range(len(games)))
        for place, phrasings in (0, common.FIRST), (1, common.SECOND), (-1, common.LAST), (any_game, common.ANY_GAME):
            games[place] = replace(games[place], intent=games[place].intent.also(phrasings))
        choices = [
            *games,
            harmless(common.RULES, partial(ask, stage, common.WHICH_RULES, rules)),
            *rule_actions(stage, games),
            *invitation_actions(stage),
            *self._corrections(),
            Action(common.SWITCH_OFF, self._switch_off, is_drastic=True),
            harmless(common.WHAT_GAMES, nothing, in_menu=False),  # the question names them
            *self._ways_back(),
            self._saving(),
        ]
        stage.go(Asking(stage, put_the_question))

    def ask_to_play_again(self) -> None:
        def put_the_question() -> None:
            roster, no = self._seating(match.kind).roster(match.people), self.ask_which_game
            others = [
                *_each_game(lambda kind: self._play_again() if kind is match.kind else self._choose(kind)),
                Action(common.ANOTHER_GAME, no),
                Action(common.SWITCH_OFF, self._switch_off, is_drastic=True),
                *rule_actions(stage),
                *match.kind.corrections(match),
                self._saving(),
                *roster.actions(),
            ]
            ask = partial(ask_yes_or_no, stage, common.PLAY_AGAIN.label, self._play_again, no)
            ask(also_yes=common.PLAY_AGAIN.phrasings, more=others, otherwise=roster.open_answer())

        stage, match = self._stage, self._latest
        stage.go(GameOver(match, put_the_question), match)

    def start_over(self) -> None:
        self._play_again(replaced=self._stage.family.last_game)

    def resume(self, saved: SavedGame) -> None:
        self._has_played, self._declined = True, None
        self._stage.chosen |= saved.chosen
        self._restore(saved).resume()

    def ways_onward(self) -> dict[Intent, Step]:
        """From a game that is stopped for now."""
        others = (kind for kind in GAMES.values() if kind is not self._latest.kind)
        games = {common.quitting_for(kind.intent.label): partial(self._choose, kind) for kind in others}
        return {**games, common.STOP: self.ask_which_game, common.STOP_AND_SWITCH_OFF: self._switch_off}

    @property
    def _latest(self) -> Match[Any]:
        assert self.match is not None
        return self.match

    def _restore(self, saved: SavedGame) -> Match[Any]:
        stage, kind = self._stage, GAMES[saved.kind]
        kept = [rule for rule in kind.house_rules if rule in saved.chosen or rule not in SET_FOR_THE_ROOM]
        rules = replace(stage.options, **{rule: getattr(saved.rules, rule) for rule in kept})
        match: Match[Any] = kind.restore(stage, self, rules, stage.family.by_names(saved))
        match.id, match.robot, match.replaced = saved.id, saved.robot, saved.replaced
        self.match = match
        return match

    def _corrections(self) -> list[Action]:
        """For a game that was won today."""
        last = self._stage.family.last_game
        was_won_today = last and last.winner and last.day == self._stage.family.today()
        return self._latest.kind.corrections(self._latest) if was_won_today else []

    def _ways_back(self) -> list[Action]:
        """To the last game. "Play again" starts no new one over a game that is kept."""
        last = self._stage.family.last_game
        if last and last.is_unfinished:
            offer_it = Action(common.PLAY_AGAIN, partial(self._choose, GAMES[last.kind]), in_menu=False)
            return [offer_it, Action(common.LAST_GAME, partial(self.resume, last))]
        ways = [Action(common.PLAY_AGAIN, self._play_again, in_menu=False)] if self.match else []
        if last and last.is_abandoned:
            ways.append(Action(common.UNDO, partial(self.resume, last)))
        return ways

    def _saving(self) -> Action:
        return harmless(common.SAVE, partial(tell_whether_saved, self._stage)).unexpected

    def _decline(self, saved: SavedGame) -> None:
        self._declined = saved
        self.ask_which_game()

    def _choose(self, kind: Game[Any]) -> None:
        unfinished = self._stage.family.unfinished(kind.id)
        if unfinished and unfinished is not self._declined:
            self._offer(unfinished, otherwise=self._seating(kind).begin)
        else:
            self._seating(kind).begin()

    def _offer(self, saved: SavedGame, otherwise: Step) -> None:
        def abandon() -> None:
            stage.do(Save(stage.family.keep(replace(saved, is_abandoned=True))), events.Quit())
            self.ask_which_game()

        stage, kind, resume = self._stage, GAMES[saved.kind], partial(self.resume, saved)
        others = [
            *_each_game(lambda chosen: resume() if chosen is kind else self._choose(chosen)),
            Action(common.ABANDON, partial(confirm, stage, common.REALLY_ABANDON, abandon)),
            never_mind(self.ask_which_game),
            self._saving(),
        ]
        ask = partial(ask_yes_or_no, stage, common.offer_resume(kind.intent.label), resume, otherwise, more=others)
        stage.go(Asking(stage, partial(ask, also_yes=common.CARRY_ON.phrasings, also_no=common.NEW_GAME)))

    def _seating(self, kind: Game[Any]) -> Seating:
        def set_up(players: Sequence[str], were_named: bool) -> None:
            def start(rules: Options) -> None:
                self._start(kind, players, rules, roll_call=not were_named)
                kind.welcome_beginners(self._latest)

            kind.set_up(self._stage, start)

        return Seating(self._stage, kind, set_up, self.ask_which_game)

    def _play_again(self, replaced: SavedGame | None = None) -> None:
        """By the same rules, and with the same people unless the names have been changed since."""
        last, named = self._latest, self._stage.options.players
        players = named if named and named != last.rules.players else last.people
        if len(players) > last.kind.player_counts[-1]:
            self._seating(last.kind).begin()
        else:
            rules = replace(self._stage.rules, players=named)
            self._start(last.kind, players, rules, last, replaced, roll_call=list(players) != last.people)

    def _start(
        self,
        kind: Game[Any],
        people: Sequence[str],
        rules: Options,
        last: object = None,
        replaced: SavedGame | None = None,
        *,
        roll_call: bool = True,
    ) -> None:
        robot = rules.robot
        if len(people) == 1 and robot is Strength.OFF:
            robot = Strength.FAIR
        elif len(people) == kind.player_counts[-1]:
            robot = Strength.OFF  # there is no seat for it
        players = people if robot is Strength.OFF else (*people, common.ROBOT)
        self.match = kind.new(self._stage, self, rules, players, last)
        self.match.robot, self.match.replaced = robot, replaced
        self._has_played, self._declined = True, None
        self.match.begin(roll_call=roll_call or robot is not Strength.OFF)

    def _switch_off(self) -> None:
        stage = self._stage
        stage.say(common.GOODBYE)
        if stage.rules.stay_on:
            self.ask_which_game()
            stage.push(Asleep(stage))
        else:
            stage.go(SayingGoodbye(stage))


class GameOver(GameScene[Match[Any]]):
    """Keeps the finished game in view behind the lobby's question."""

    def __init__(self, match: Match[Any], ask: Step) -> None:
        super().__init__(match)
        self._ask = ask

    def enter(self) -> None:
        self._ask()


class SayingGoodbye(Scene):
    def status(self) -> Status:
        return Status(listens=False)

    def advance(self) -> None:
        if not self.stage.speech.is_speaking:
            self.stage.do(Quit())


def _each_game(chosen: Callable[[Game[Any]], object]) -> list[Action]:
    return [Action(kind.intent, partial(chosen, kind)) for kind in GAMES.values()]
