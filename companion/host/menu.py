"""The menu, and the commands that work everywhere."""

from dataclasses import replace
from functools import partial

from companion.english import common
from companion.host.questions import Choice, nothing
from companion.host.stage import Action, Scene, Stage
from companion.messages import events
from companion.messages.effects import SetVolume

QUIETEST, LOUDEST = 1, 10


class Menu(Choice):
    """Whatever the scene beneath can do now. It also serves as the pause."""

    def __init__(self, beneath: Scene) -> None:
        stage = beneath.stage
        # The scene beneath says its piece again whenever the menu closes.
        say_again = Action(replace(common.SAY_AGAIN, phrasings=()), nothing)
        actions = [action for action in beneath.actions(stage.clock.now) if action.in_menu]
        super().__init__(stage, common.PAUSED, [Action(common.CARRY_ON, nothing, matters=False), *actions, say_again])
        self.choices += volume_actions(stage)  # these leave the menu open, to be heard and taken again

    def enter(self) -> None:
        self.stage.do(events.Paused())
        super().enter()


def volume_actions(stage: Stage) -> list[Action]:
    def change(step: int) -> None:
        level = min(max(stage.rules.volume + step, QUIETEST), LOUDEST)
        stage.evening.change(volume=level)
        stage.do(SetVolume(level), events.Volume(level))
        stage.say(common.volume(level))

    steps = {common.LOUDER: +1, common.QUIETER: -1}
    return [Action(command, partial(change, step), matters=False) for command, step in steps.items()]


def invitation_actions(stage: Stage) -> list[Action]:
    invitation = stage.evening.invitation
    return [Action(common.THE_CODE, partial(stage.say, invitation), matters=False)] if invitation else []
