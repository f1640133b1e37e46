"""Requests about how the box speaks."""

from functools import partial

from companion.english import common
from companion.host.dialogue.actions import Action, harmless
from companion.host.dialogue.stage import Stage
from companion.messages import events
from companion.messages.effects import SetPace, SetVolume

QUIETEST, LOUDEST = 1, 10
SLOWEST, FASTEST, PACE_STEP = 0.7, 1.3, 0.15


def volume_actions(stage: Stage) -> list[Action]:
    def change(step: int) -> None:
        level = min(max(stage.options.volume + step, QUIETEST), LOUDEST)
        stage.change(volume=level)
        stage.do(SetVolume(level), events.Volume(level))
        stage.say(common.volume(level))

    return [harmless(common.LOUDER, partial(change, +1)), harmless(common.QUIETER, partial(change, -1))]


def pace_actions(stage: Stage) -> list[Action]:
    def change(step: float) -> None:
        stage.change(pace=round(min(max(stage.options.pace + step, SLOWEST), FASTEST), 2))
        stage.do(SetPace(stage.options.pace))
        stage.say(common.PACE)

    return [harmless(common.SLOWER, partial(change, -PACE_STEP)), harmless(common.FASTER, partial(change, PACE_STEP))]
