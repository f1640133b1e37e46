"""The menu, and the commands that work everywhere."""

from dataclasses import replace
from functools import partial

from companion.host import phrases
from companion.host.effects import SetVolume
from companion.host.lines import common as lines
from companion.host.questions import Choice, nothing
from companion.host.stage import Action, Scene, Stage

QUIETEST, LOUDEST = 1, 10


class Menu(Choice):
    """Whatever the scene beneath can do now. It also serves as the pause."""

    def __init__(self, stage: Stage, beneath: Scene) -> None:
        carry_on = Action(lines.CARRY_ON, phrases.CARRY_ON, nothing, matters=False)
        # The scene beneath says its piece again whenever the menu closes.
        say_again = Action(lines.SAY_AGAIN, (), nothing)
        actions = [action for action in beneath.actions() if action.in_menu]
        super().__init__(stage, lines.PAUSED, [carry_on, *actions, say_again])
        self.choices += volume_actions(stage)  # these leave the menu open, to be heard and taken again

    def enter(self) -> None:
        self.stage.report("paused")
        super().enter()


def open_menu(scene: Scene) -> None:
    scene.stage.push(Menu(scene.stage, scene))


def pause_action(scene: Scene) -> Action:
    return Action(lines.PAUSE, phrases.PAUSE, partial(open_menu, scene), in_menu=False, matters=False)


def volume_actions(stage: Stage) -> list[Action]:
    def change(step: int) -> None:
        level = min(max(stage.options.volume + step, QUIETEST), LOUDEST)
        stage.options = replace(stage.options, volume=level)
        stage.do(SetVolume(level))
        stage.report("volume", level=level)
        stage.say(lines.volume(level))

    return [
        Action(lines.LOUDER, phrases.LOUDER, partial(change, +1), matters=False),
        Action(lines.QUIETER, phrases.QUIETER, partial(change, -1), matters=False),
    ]


def invitation_actions(stage: Stage) -> list[Action]:
    tell = Action(lines.THE_CODE, phrases.THE_CODE, partial(stage.say, stage.invitation), matters=False)
    return [tell] if stage.invitation else []
