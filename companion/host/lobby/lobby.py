"""The questions between games: which game, whether to carry on with one, and whether to play again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.english import box, common
from companion.english.intents import Intent
from companion.games.options import Options
from companion.host.catalogue import GAMES
from companion.host.dialogue import questions, screens
from companion.host.dialogue.actions import Action, Status, Step, harmless, nothing
from companion.host.dialogue.consent import at_the_box
from companion.host.dialogue.interruptions import Asleep
from companion.host.dialogue.stage import Scene, Stage
from companion.host.lobby import self_check
from companion.host.lobby.people import PeopleRequests
from companion.host.lobby.seating import Seating
from companion.host.lobby.starter import MatchStarter
from companion.host.table.house_rules import rule_actions
from companion.host.table.match import GameKind, Match
from companion.host.table.records import greeting
from companion.host.table.requests import tell_whether_saved
from companion.host.table.scene import GameScene
from companion.messages import events
from companion.messages.effects import Quit, Save
from companion.messages.records import SavedGame


class Lobby:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.starter = MatchStarter(stage, self)
        self._declined: SavedGame | None = None  # at power-on, so it is not offered again until something is played
        self._switching_off = Action(common.SWITCH_OFF, self._switch_off, is_drastic=True)
        self._saving = harmless(common.SAVE, partial(tell_whether_saved, stage)).unexpected
        self._checking = harmless(box.CHECK_YOURSELF, at_the_box(stage, self._check_itself)).tucked_away
        stage.standing_requests = PeopleRequests(stage, self._reload)

    @property
    def match(self) -> Match[Any]:
        """The latest, once there has been one."""
        assert self.starter.latest is not None
        return self.starter.latest

    def open(self, game: str | None = None, players: Sequence[str] = ()) -> None:
        """Says hello, and asks for whatever is not given."""
        stage, last = self._stage, self._stage.family.last_game
        stage.say("" if game and players else self._hello(), screens.greeting(stage))
        if last and last.winner:
            self.starter.restore(last)  # its last move can still be put right
        if game and players:
            self.starter.new(GAMES[game], players, stage.next_options, roll_call=True)
        elif game:
            self._choose(GAMES[game])
        elif last and last.is_unfinished:
            self._offer_to_resume(last, if_not=partial(self._decline, last))
        elif self_check.is_due(stage):
            self._check_itself()
        else:
            self.ask_which_game()

    def ask_which_game(self) -> None:
        stage, games = self._stage, self._games_to_choose()
        explanations = _each_game(lambda kind: stage.say(kind.how_to_play))
        choices = [
            *games,
            harmless(common.RULES, partial(questions.ask, stage, common.WHICH_RULES, explanations)),
            *rule_actions(stage, games),
            *stage.standing_requests.menus(),
            *self._corrections(),
            self._switching_off,
            harmless(common.WHAT_GAMES, nothing, in_menu=False),  # the question names them
            *self._replay_or_resume(),
            self._saving,
        ]

        def ask() -> None:
            text = common.which_game([game.intent.label for game in games])
            question = questions.Question(stage, text, [*choices, *screens.screen_actions(stage), self._checking])
            is_back = stage.family.memory.talks and stage.last_players and not self.starter.has_played
            if is_back:  # a family that knows the question needs only the games
                question.spoken_text = question.text.removeprefix(common.WHICH_GAME).strip()
            stage.push(question)

        stage.go(questions.KeepsAsking(stage, ask))

    def ask_to_play_again(self) -> None:
        stage, match = self._stage, self.match

        def ask() -> None:
            seating = self._seating(match.kind)
            roster = seating.roster(match.people)
            others = [
                *_each_game(lambda kind: self._play_again() if kind is match.kind else self._choose(kind)),
                Action(common.ANOTHER_GAME, self.ask_which_game),
                Action(common.ALL_NEW, seating.ask_how_many, in_menu=False),
                self._switching_off,
                *rule_actions(stage),
                *stage.standing_requests.menus(),
                *match.kind.corrections(match),
                self._saving,
                self._checking.unexpected,
                *roster.actions(),
            ]
            questions.ask_yes_or_no(
                stage,
                common.PLAY_AGAIN.label,
                self._play_again,
                self.ask_which_game,
                also_yes=common.PLAY_AGAIN.phrasings,
                more=others,
                open_answer=roster.open_answer(),
            )

        stage.go(GameOver(match, ask), match)

    def start_over(self) -> None:
        self._play_again(replaced=self._stage.family.last_game)

    def resume(self, saved: SavedGame) -> None:
        self.starter.resume(saved)

    def ways_to_stop(self) -> dict[Intent, Step]:
        """Where the table may go from a game that it keeps for later."""
        others = (kind for kind in GAMES.values() if kind is not self.match.kind)
        games = {common.quitting_for(kind.intent): partial(self._choose, kind) for kind in others}
        return {**games, common.STOP: self.ask_which_game, common.STOP_AND_SWITCH_OFF: self._switch_off}

    def _hello(self) -> str:
        stage = self._stage
        hello = common.HELLO_AGAIN if stage.last_players else common.HELLO
        return hello if stage.options.brief else f"{hello} {greeting(stage.family)}".strip()

    def _check_itself(self) -> None:
        games = [action.unlisted for action in _each_game(self._choose)]
        self_check.SelfCheck(self._stage, self.ask_which_game, instead=games).begin()

    def _reload(self) -> None:
        """Takes the latest game from the family again, since the names in it have changed."""
        stage, last = self._stage, self._stage.family.last_game
        if last and self.starter.latest:
            self.starter.restore(last)
        if stage.match and last and last.is_unfinished:
            self.match.carry_on()
        else:
            self.ask_which_game()

    def _games_to_choose(self) -> list[Action]:
        """By name, by place in the list, or by leaving it to the box."""
        games = _each_game(self._choose)
        any_game = self._stage.luck.pick("game", range(len(games)))
        for place, phrasings in (0, common.FIRST), (1, common.SECOND), (-1, common.LAST), (any_game, common.ANY_GAME):
            games[place] = replace(games[place], intent=games[place].intent.also(phrasings))
        return games

    def _corrections(self) -> list[Action]:
        """For the last game, if it was won today."""
        last = self._stage.family.last_game
        was_won_today = last and last.winner and last.day == self._stage.family.today()
        return self.match.kind.corrections(self.match) if was_won_today else []

    def _replay_or_resume(self) -> list[Action]:
        """Ways back to the last game. If that is unfinished, "play again" offers it before starting another."""
        last = self._stage.family.last_game
        if last and last.is_unfinished:
            offer_it = Action(common.PLAY_AGAIN, partial(self._choose, GAMES[last.kind]), in_menu=False)
            return [offer_it, Action(common.LAST_GAME, partial(self.resume, last))]
        ways = [Action(common.PLAY_AGAIN, self._play_again, in_menu=False)] if self.starter.latest else []
        if last and last.is_abandoned:
            ways.append(Action(common.UNDO, partial(self.resume, last)))
        return ways

    def _choose(self, kind: GameKind[Any]) -> None:
        unfinished = self._stage.family.unfinished(kind.id)
        was_just_declined = unfinished is self._declined and not self.starter.has_played
        if unfinished and not was_just_declined:
            self._offer_to_resume(unfinished, if_not=self._seating(kind).begin)
        else:
            self._seating(kind).begin()

    def _offer_to_resume(self, saved: SavedGame, if_not: Step) -> None:
        stage, kind = self._stage, GAMES[saved.kind]
        resume = partial(self.resume, saved)
        others = [
            *_each_game(lambda chosen: resume() if chosen is kind else self._choose(chosen)),
            Action(
                common.ABANDON, lambda: questions.confirm(stage, common.REALLY_ABANDON, partial(self._abandon, saved))
            ),
            questions.never_mind(self.ask_which_game),
            self._saving,
            self._checking.unexpected,
        ]

        def ask() -> None:
            text = common.offer_resume(kind.intent.label)
            carry_on = common.CARRY_ON.phrasings
            questions.ask_yes_or_no(
                stage, text, resume, if_not, also_yes=carry_on, also_no=common.NEW_GAME, more=others
            )

        stage.go(questions.KeepsAsking(stage, ask))

    def _decline(self, saved: SavedGame) -> None:
        self._declined = saved
        self.ask_which_game()

    def _abandon(self, saved: SavedGame) -> None:
        records = self._stage.family.keep(replace(saved, is_abandoned=True))
        self._stage.do(Save(records), events.Quit())
        self.ask_which_game()

    def _seating(self, kind: GameKind[Any]) -> Seating:
        def set_up(players: Sequence[str], were_named: bool) -> None:
            def start(options: Options) -> None:
                match = self.starter.new(kind, players, options, roll_call=not were_named)
                kind.offer_to_even_the_odds(match)
                kind.welcome_beginners(match)

            kind.set_up(self._stage, start)

        return Seating(self._stage, kind, set_up, self.ask_which_game)

    def _play_again(self, replaced: SavedGame | None = None) -> None:
        """With the same people, unless the names have been changed since."""
        previous, named = self.match, self._stage.next_options.players
        people = named if named and named != previous.options.players else self._stage.last_players
        if not 0 < len(people) <= previous.kind.player_counts[-1]:
            self._seating(previous.kind).begin()
        else:
            self.starter.rematch(previous, people, replaced)
            previous.kind.offer_to_even_the_odds(self.match)

    def _switch_off(self) -> None:
        stage = self._stage
        stage.say(common.GOODBYE)
        if stage.options.stay_on:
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


def _each_game(chosen: Callable[[GameKind[Any]], object]) -> list[Action]:
    return [Action(kind.intent, partial(chosen, kind)) for kind in GAMES.values()]
