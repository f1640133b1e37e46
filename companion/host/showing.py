"""Puts together what the displays show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.english.common import NEVER_MIND, UNDO
from companion.host.house_rules import rule_views
from companion.host.stage import Action, Scene, Stage
from companion.messages.views import STANDS, Button, Place, View


def view_of(stage: Stage) -> View:
    evening, top = stage.evening, stage.scenes[-1]
    view = View(stage.floor.turn, players=tuple(evening.options.players or evening.last_players))
    for scene in stage.scenes:
        view = scene.show(view)
    actions = [action for action in top.actions(stage.clock.now) if action.is_possible]
    menu = [action.command for action in actions if action.in_menu]
    view = replace(view, intents=tuple(each.intent for each in menu), choices=tuple(each.label for each in menu))
    buttons = tuple(_buttons(top, actions, is_asking=bool(view.question)))
    voting = any(each.intent == STANDS for each in menu)
    return replace(view, voting=voting, buttons=buttons, press=top.press_label, rules=rule_views(stage))


def _buttons(scene: Scene, actions: Sequence[Action], *, is_asking: bool) -> Iterator[Button]:
    ways_back = (each for back in (NEVER_MIND, UNDO) for each in actions if each.command.intent == back.intent)
    way_back = next(ways_back, None)
    for action in actions:
        if place := Place.BACK if action is way_back else scene.place_of(action):
            yield Button(action.command.intent, action.command.label, place, is_answer=is_asking and action.in_menu)
