"""What can be asked for in any game: the score, the rules, and the ways to stop."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from companion.english import common
from companion.english.intents import Intent
from companion.host.dialogue.actions import Action, Step, harmless
from companion.host.dialogue.questions import confirm
from companion.host.dialogue.screens import screen_actions
from companion.host.dialogue.stage import Stage
from companion.host.table.house_rules import be_brief, rule_actions
from companion.host.table.match import Match
from companion.host.table.roster import Roster
from companion.messages import events
from companion.messages.inputs import Device


def between_turns(match: Match[Any], more: Sequence[Action] = ()) -> list[Action]:
    """`more` is what this game adds."""
    stage = match.stage
    return [
        *match.kind.corrections(match),
        score(match),
        harmless(common.RULES, partial(stage.say, match.how_to_play)),
        *Roster.of(match).actions(),
        *rule_actions(stage),
        harmless(common.BE_BRIEF, partial(be_brief, stage), in_menu=False),
        restart(match),
        *stage.standing_requests.menus(),
        *screen_actions(stage),
        *more,
        *ways_to_stop(match),
    ]


def background_actions(match: Match[Any]) -> list[Action]:
    def tell_whose_turn() -> None:
        match.stage.say(_standing(match) if match.state.winner else match.whose_turn())

    rules = harmless(common.RULES, partial(match.stage.explain, match.how_to_play))
    questions = [harmless(common.WHOSE_TURN, tell_whose_turn), score(match), rules]
    return [*questions, *match.kind.background_actions(match), *_ways_to_stop_under_a_question(match)]


def score(match: Match[Any]) -> Action:
    def tell() -> None:
        match.stage.do(events.Score(match.summary()))
        match.stage.explain(_standing(match))

    return harmless(common.SCORE, tell)


def restart(match: Match[Any]) -> Action:
    return _abandoning(match, common.RESTART, common.REALLY_RESTART, match.lobby.start_over).unlisted


def ways_to_stop(match: Match[Any]) -> list[Action]:
    """Only the first ends the game. A table that has said what it wants instead is not asked that again."""
    return [
        _abandoning(match, common.ABANDON, common.REALLY_ABANDON, match.lobby.ask_which_game),
        *(_keeping(match, intent, then).unlisted for intent, then in match.lobby.ways_to_stop().items()),
        _keeping(match, common.STOP_FOR_NOW, match.lobby.ask_which_game),
    ]


def tell_whether_saved(stage: Stage) -> None:
    """Each move is saved already, but a family cannot know that."""
    last = stage.family.last_game
    saved = common.SAVED if last and last.is_unfinished else common.NO_GAME_TO_SAVE
    stage.say(saved if _can_save(stage) else common.NOT_SAVED)


def _standing(match: Match[Any]) -> str:
    """After a tie-break, the score alone would not say who won."""
    return f"{common.has_won(match.winners)} {match.standing()}" if match.winners else match.standing()


def _ways_to_stop_under_a_question(match: Match[Any]) -> list[Action]:
    def reassure() -> None:
        tell_whether_saved(match.stage)
        match.stage.scenes[-1].pause()  # or a fuse would burn on, and the robot roll

    ways = () if match.state.winner else (*ways_to_stop(match), harmless(common.SAVE, reassure))
    return [action.unexpected for action in ways]


def _keeping(match: Match[Any], intent: Intent, then: Step) -> Action:
    def stop() -> None:
        match.save()  # for the lessons given since the last move
        match.stage.do(events.Stopped())
        then()

    question = f"{common.KEPT if _can_save(match.stage) else common.NOT_SAVED} {common.offer(intent.label)}"
    return _confirmed(match, intent, question, stop)


def _abandoning(match: Match[Any], intent: Intent, question: str, then: Step) -> Action:
    def abandon() -> None:
        match.save(abandoned=True)
        match.stage.do(events.Quit())
        then()

    return _confirmed(match, intent, question, abandon)


def _confirmed(match: Match[Any], intent: Intent, question: str, then: Step) -> Action:
    """Another way to stop replaces the question, so that one "no" answers them all."""
    return harmless(intent, lambda: confirm(match.stage, question, then, _ways_to_stop_under_a_question(match)))


def _can_save(stage: Stage) -> bool:
    return Device.STORAGE not in stage.health.faults
