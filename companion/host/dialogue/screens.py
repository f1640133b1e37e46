"""Turning the screens on and off, telling how to join them, and forgetting the phones."""

from functools import partial

from companion.english import box as lines
from companion.host.dialogue.actions import Action, Status, harmless
from companion.host.dialogue.consent import at_the_box
from companion.host.dialogue.questions import confirm
from companion.host.dialogue.stage import Scene, Stage
from companion.messages import events
from companion.messages.effects import Effect, ForgetPhones, SwitchScreens
from companion.messages.inputs import ScreensChanged

PATIENCE = 10.0  # seconds; a script has no screens to answer


class AwaitingTheScreens(Scene):
    """Holds back the next question until the box can say what came of the order."""

    def __init__(self, stage: Stage, success: str) -> None:
        super().__init__(stage)
        self.success = success
        self.wake_at = stage.clock.now + PATIENCE

    def status(self) -> Status:
        return Status(listens=False)

    def advance(self) -> None:
        if self.stage.clock.now >= self.wake_at:
            self.stage.close(self)


def screen_actions(stage: Stage) -> list[Action]:
    """All are understood, but a menu lists only those that would change something."""
    off = at_the_box(stage, partial(_order, stage, SwitchScreens(on=False), lines.SCREENS_ARE_OFF))
    on = harmless(lines.SCREENS_ON, partial(_offer_to_turn_on, stage))
    others = [
        harmless(lines.THE_CODE, partial(_tell_the_code, stage)),
        Action(lines.SCREENS_OFF, off, is_drastic=True),
        harmless(lines.FORGET_PHONES, partial(_offer_to_forget, stage), in_menu=stage.match is None),
    ]
    listed, unlisted = (others, [on]) if stage.screens.is_shared else ([on], others)
    return [*(action.tucked_away for action in listed), *(action.unexpected for action in unlisted)]


def greeting(stage: Stage) -> str:
    """Once a phone has joined, the code is read out only on request."""
    return "" if stage.screens.has_phones else stage.screens.invitation


def screens_changed(stage: Stage, change: ScreensChanged) -> None:
    before, stage.screens = stage.screens, change.screens
    if change.screens.address != before.address:
        announce(stage)
    waiting = stage.scenes[-1]
    if not isinstance(waiting, AwaitingTheScreens):
        return
    stage.close(waiting)
    if change.has_failed:
        stage.say(lines.SCREENS_FAILED)
    else:
        stage.explain(waiting.success, _how_to_join(stage), "" if change.is_saved else lines.NOT_REMEMBERED)


def announce(stage: Stage) -> None:
    address = stage.screens.address
    stage.do(events.Screen(on=bool(address), details={"address": address} if address else {}))


def _offer_to_turn_on(stage: Stage) -> None:
    if stage.screens.is_shared:
        stage.explain(lines.SCREENS_ARE_ON, _how_to_join(stage))
    else:
        turn_on = partial(_order, stage, SwitchScreens(on=True), lines.SCREENS_ARE_ON)
        confirm(stage, lines.REALLY_SCREENS_ON, at_the_box(stage, turn_on))


def _offer_to_forget(stage: Stage) -> None:
    forget = partial(_order, stage, ForgetPhones(), lines.PHONES_FORGOTTEN)
    confirm(stage, lines.REALLY_FORGET_PHONES, at_the_box(stage, forget))


def _tell_the_code(stage: Stage) -> None:
    if stage.screens.is_shared:
        stage.explain(_how_to_join(stage))
    else:
        _offer_to_turn_on(stage)


def _how_to_join(stage: Stage) -> str:
    if not stage.screens.is_shared:
        return ""
    return stage.screens.invitation or lines.NO_NETWORK


def _order(stage: Stage, order: Effect, success: str) -> None:
    stage.do(order)
    stage.push(AwaitingTheScreens(stage, success))
