"""Changing the house rules, by voice, by the button or from a phone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from companion.english import common
from companion.english import house_rules as lines
from companion.games.options import ALL_RULES, Deck, Level, Options, Strength, Strictness
from companion.host.dialogue.actions import Action, harmless, nothing
from companion.host.dialogue.questions import Menu, never_mind, offer, player_choices
from companion.host.dialogue.stage import Stage
from companion.messages import events
from companion.messages.views import RuleView
from companion.words.spelling import letters

FOR_THE_NEXT_GAME = ("cards", "lives", "robot", "no_derivatives")


def rule_ids(options: Options, rules: Sequence[str]) -> dict[str, str]:
    """Each of those rules, and the id of its value."""
    return {rule: _id(getattr(options, rule)) for rule in rules}


def rule_views(stage: Stage) -> tuple[RuleView, ...]:
    """The rules of the game on the table, or else those of every game."""
    return _views(stage.options, _people(stage), stage.match.house_rules if stage.match else ALL_RULES)


def set_rule(stage: Stage, rule: str, value_id: str) -> None:
    """Does nothing unless that is on offer."""
    if any(view.id == rule and value_id in view.values for view in rule_views(stage)):
        change_rule(stage, rule, _values(stage.options, _people(stage), rule)[value_id])


def set_helping_hand(stage: Stage, player: str, *, is_helped: bool) -> None:
    stage.remember(player, is_helped=is_helped)
    child = stage.options.with_help_for(player, is_helped=is_helped).child
    if child != stage.options.child:
        change_rule(stage, "child", child)


def tell_who_is_helped(stage: Stage) -> None:
    stage.say(lines.helped(stage.options.helped))


def be_brief(stage: Stage) -> None:
    change_rule(stage, "brief", True)
    stage.say(lines.BEING_BRIEF)


def rule_actions(stage: Stage, onward: Sequence[Action] = ()) -> list[Action]:
    """`onward` is what the table may ask for instead of another rule."""

    def explain_the_fuse() -> None:
        stage.say(lines.FUSE_IS_A_SETTING)
        menu.open()

    menu = _RulesMenu(stage, onward)
    return [
        harmless(common.HOUSE_RULES, menu.open),
        harmless(lines.FUSE_LENGTH, explain_the_fuse, in_menu=False),
        harmless(lines.IN_FORCE, partial(_tell_those_in_force, stage), in_menu=False),
        *menu.shortcuts(),
    ]


class _RulesMenu:
    """Asks about one rule after another, until the table is done."""

    def __init__(self, stage: Stage, onward: Sequence[Action]) -> None:
        self._stage = stage
        self._onward = [action.unlisted for action in onward]
        self._done = harmless(common.DONE.also(common.NEVER_MIND.phrasings), nothing)

    def open(self) -> None:
        rules = self._rules()
        offer(self._stage, lines.which([action.intent.label for action in rules]), [*rules, self._done.unexpected])

    def shortcuts(self) -> Iterator[Action]:
        """Some rules can be turned on or off by name. One with more than two values is asked about."""
        stage = self._stage
        for rule in rule_views(stage):
            if rule.id in lines.ASKED_FOR_BY_NAME:
                set_to = partial(_set_and_tell, stage, rule)
                turn_on = partial(set_to, "on") if "on" in rule.values else partial(self._ask_how, rule)
                yield Action(lines.switching(rule.id, on=True), turn_on, in_menu=False)
                yield Action(lines.switching(rule.id, on=False), partial(set_to, "off"), in_menu=False)

    def _rules(self) -> list[Action]:
        return [
            harmless(lines.choosing(f"rule:{letters(rule.id)}", rule.label), partial(self._ask_how, rule))
            for rule in rule_views(self._stage)
        ]

    def _ask_how(self, rule: RuleView) -> None:
        stage, meaning = self._stage, lines.MEANINGS[rule.id]
        choices = [
            Action(lines.choosing(f"setting:{letters(value)}", label), partial(self._choose, rule, value))
            for value, label in zip(rule.values, rule.choices, strict=True)
        ]
        text = lines.how(rule.label, rule.current, rule.choices)
        if rule.id == "child":
            text = lines.who_is_helped(rule.current)
        if stage.family.is_first_time("rule", rule.id):
            stage.say(meaning)
        stage.push(Menu(stage, text, [*choices, never_mind()], help=f"{meaning} {text}"))

    def _choose(self, rule: RuleView, value_id: str) -> None:
        stage = self._stage
        _set_and_tell(stage, rule, value_id)
        if rule.id == "child" and stage.options.child:
            self._ask_who_else()
        else:
            self._ask_for_another()

    def _ask_for_another(self) -> None:
        self._stage.push(Menu(self._stage, lines.ANYTHING_ELSE, [self._done, *self._rules(), *self._onward]))

    def _ask_who_else(self) -> None:
        def add(name: str) -> None:
            set_helping_hand(stage, name, is_helped=True)
            tell_who_is_helped(stage)
            self._ask_who_else()

        stage = self._stage
        done = replace(self._done, do=self._ask_for_another)
        others = player_choices([name for name in _people(stage) if not stage.options.helps(name)], add)
        rules = [action.unlisted for action in self._rules()]
        stage.push(Menu(stage, lines.ANYONE_ELSE, [done, *others, *rules, *self._onward]))


def _set_and_tell(stage: Stage, rule: RuleView, value_id: str) -> None:
    set_rule(stage, rule.id, value_id)
    label = rule.choices[rule.values.index(value_id)]
    stage.say(lines.now(rule.label, label), lines.NEXT_GAME if stage.match and rule.id in FOR_THE_NEXT_GAME else "")


def _tell_those_in_force(stage: Stage) -> None:
    """A game settles its own length, so that is always told."""
    changed = [rule for rule in rule_views(stage) if getattr(stage.options, rule.id) != getattr(Options(), rule.id)]
    stage.say(" ".join(f"{rule.label}: {rule.current}." for rule in changed) or lines.NONE_IN_FORCE)


def change_rule(stage: Stage, rule: str, value: object) -> None:
    before = stage.options
    stage.change(**{rule: value})
    for name in dict.fromkeys((*before.helped, *stage.options.helped)):
        if stage.options.helps(name) != before.helps(name):
            stage.remember(name, is_helped=stage.options.helps(name))
    stage.do(events.Rule(lines.RULES[rule], lines.setting(rule, value), rule, _id(value)))


def _people(stage: Stage) -> tuple[str, ...]:
    """Those who are playing, or else those who are likely to."""
    if stage.match:
        return tuple(stage.match.people)
    return tuple(stage.next_options.players or stage.last_players or common.SEAT_COLOURS[:4])


@lru_cache(1)
def _views(options: Options, people: tuple[str, ...], rules: tuple[str, ...]) -> tuple[RuleView, ...]:
    def view(rule: str) -> RuleView:
        values = _values(options, people, rule)
        labels = tuple(lines.setting(rule, value) for value in values.values())
        return RuleView(rule, lines.RULES[rule], tuple(values), labels, lines.setting(rule, getattr(options, rule)))

    return tuple(map(view, rules))


def _values(options: Options, people: Sequence[str], rule: str) -> dict[str, Any]:
    """What a rule can be set to, by id. The settings file may have given it a value that we would not offer."""
    offered: dict[str, Sequence[Any]] = {
        "deck": [deck for deck in Deck if deck is not Deck.OWN or options.own_deck],
        "categories": list(Level),
        "cards": (3, 5, 8, 13, 0),
        "lives": (0, 1, 2, 3),
        "shortest_turn": (0, 3, 5, 8),
        "child": ("", *people),
        "robot": list(Strength),
        "strictness": list(Strictness),
    }
    return {_id(value): value for value in (*offered.get(rule, (False, True)), getattr(options, rule))}


def _id(value: Any) -> str:
    if isinstance(value, bool) or not value:
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, int | float) else str(getattr(value, "value", value))
