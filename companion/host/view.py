"""Puts together what the displays show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.english.common import NEVER_MIND, PLAY_AGAIN, UNDO
from companion.english.family import FACES
from companion.family.looks import COLOURS
from companion.host.dialogue.actions import Action
from companion.host.dialogue.stage import Stage
from companion.host.table.house_rules import rule_views
from companion.host.table.looks import at_the_table, looks
from companion.messages.views import STANDS, Button, Place, View


def view_of(stage: Stage, actions: Sequence[Action]) -> View:
    """`actions` are the top scene's."""
    view = View(stage.guard.turn, players=tuple(stage.next_options.players or stage.last_players))
    for scene in stage.scenes:
        view = scene.show(view)
    possible = [action for action in actions if action.is_possible]
    return replace(
        view,
        celebrating=bool(view.winners) and view.question in ("", PLAY_AGAIN.label),
        voting=any(action.intent.id == STANDS for action in possible),
        buttons=tuple(_buttons(possible, is_asking=bool(view.question))),
        press=stage.scenes[-1].status().press_label,
        people=tuple(at_the_table(stage)),
        looks=looks(stage),
        colours=COLOURS,
        faces=FACES,
        rules=rule_views(stage),
    )


def _buttons(actions: Sequence[Action], *, is_asking: bool) -> Iterator[Button]:
    ways_back = (action for back in (NEVER_MIND, UNDO) for action in actions if action.intent.id == back.id)
    way_back = next(ways_back, None)
    for action in actions:
        place = Place.BACK if action is way_back else action.place
        if place or action.in_menu:
            is_answer = is_asking and action.in_menu and place is not Place.MENU
            yield Button(action.intent.id, action.intent.label, place or Place.MENU, is_answer)
