"""Asking for teams. The wish lasts for the evening, and a game that has teams takes it up."""

from collections.abc import Sequence
from functools import partial

from companion.english import family as lines
from companion.host.dialogue.actions import Action, OpenAnswer
from companion.host.dialogue.questions import Question, ask, never_mind, player_choices
from companion.host.dialogue.stage import Stage
from companion.understanding.about_people import GroupSlot


def make_a_team(stage: Stage, names: Sequence[str]) -> None:
    """They leave any team that they were in."""
    stage.teams = [*(team.difference(names) for team in stage.teams), frozenset(names)]
    if not (stage.match and stage.match.change_teams()):
        stage.say(lines.a_team(list(names)), lines.TEAMS_NEXT_GAME if stage.match else "")


def split_the_teams(stage: Stage) -> None:
    stage.teams = []
    if not (stage.match and stage.match.change_teams()):
        stage.say(lines.ALL_ALONE, lines.TEAMS_NEXT_GAME if stage.match else "")


def ask_for_a_team(stage: Stage) -> None:
    def ask_with_whom(first: str) -> None:
        others = [name for name in people if name != first]
        ask(stage, lines.who_with(first), player_choices(others, lambda second: make_a_team(stage, [first, second])))

    def teaming(names: Sequence[str]) -> Action:
        return Action(lines.MAKE_A_TEAM, partial(make_a_team, stage, names))

    people = stage.match.people if stage.match else []
    no_teams = Action(lines.NO_TEAMS, partial(split_the_teams, stage))
    choices = [*player_choices(people, ask_with_whom), no_teams, never_mind()]
    whole_team = OpenAnswer(GroupSlot(people), teaming)
    stage.push(Question(stage, lines.WHO_IS_IN_THE_TEAM, choices, open_answer=whole_team))
