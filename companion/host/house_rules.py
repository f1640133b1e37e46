"""The options that can be changed at the table. The lobby and the screen both work from this list."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum
from functools import lru_cache, partial
from typing import Any

from companion.english import common
from companion.english import house_rules as lines
from companion.host.questions import Choice, ask, naming, never_mind, nothing
from companion.host.stage import Action, Stage
from companion.messages import events
from companion.messages.views import RuleView
from companion.options import Deck, Options, Strength, Strictness
from companion.words.spelling import letters

FOR_THE_NEXT_GAME = ("cards", "lives", "robot", "no_derivatives")


@lru_cache(1)
def _settings(options: Options, people: tuple[str, ...]) -> dict[str, dict[str, Any]]:
    """Each rule's values by their ids. A rule's id is its field of Options."""
    offered: dict[str, Sequence[Any]] = {
        "deck": [deck for deck in Deck if deck is not Deck.OWN or options.own_deck],
        "cards": (3, 5, 8, 13, 0),
        "lives": (0, 1, 2, 3),
        "shortest_turn": (0, 3, 5, 8),
        "child": ("", *people),
        "mixed": (False, True),
        "robot": list(Strength),
        "no_derivatives": (False, True),
        "use_own_words": (False, True),
        "strictness": list(Strictness),
        "brief": (False, True),
    }
    # A value from the settings file may be one that we would not have offered.
    return {rule: {_id(each): each for each in (*values, getattr(options, rule))} for rule, values in offered.items()}


def _people(stage: Stage) -> tuple[str, ...]:
    """Those who are playing, or else those who are likely to."""
    evening = stage.evening
    if evening.match is not None and stage.rules is evening.match.rules:
        return tuple(evening.match.people)
    return tuple(evening.options.players or evening.last_players or common.SEAT_COLOURS[:4])


def rule_ids(rules: Options) -> dict[str, str]:
    """Each house rule's id, and that of its value."""
    return {rule: _id(getattr(rules, rule)) for rule in lines.RULES}


def with_rules(options: Options, ids: Mapping[str, str]) -> Options:
    """The opposite of `rule_ids`."""
    changes: dict[str, Any] = {}
    for rule, value in ids.items():
        usual = getattr(Options, rule)
        if isinstance(usual, Enum):
            changes[rule] = type(usual)(value)
        elif value == "off":
            changes[rule] = usual
        else:
            changes[rule] = float(value) if rule == "shortest_turn" else type(usual)(value)
    return replace(options, **changes)


def _id(value: Any) -> str:
    if isinstance(value, bool) or not value:
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, int | float) else str(getattr(value, "value", value))


def rule_views(stage: Stage) -> tuple[RuleView, ...]:
    def view(rule: str, values: dict[str, Any]) -> RuleView:
        labels = tuple(lines.setting(rule, value) for value in values.values())
        return RuleView(rule, lines.RULES[rule], tuple(values), labels, lines.setting(rule, getattr(stage.rules, rule)))

    return tuple(view(*each) for each in _settings(stage.rules, _people(stage)).items())


def set_rule(stage: Stage, rule: str, choice: str) -> None:
    settings = _settings(stage.rules, _people(stage))
    for view in rule_views(stage):
        ids = dict(zip(view.choices, view.values, strict=True))
        if rule in (view.id, view.label) and (value := ids.get(choice, choice)) in view.values:
            stage.evening.change(**{view.id: settings[view.id][value]})
            stage.do(events.Rule(view.label, view.choices[view.values.index(value)], view.id, value))


def lend_a_hand(stage: Stage, player: str) -> None:
    """Whoever has one keeps it."""
    _help(stage, [stage.rules.child, "" if stage.rules.helps(player) else player])


def withdraw_a_hand(stage: Stage, player: str) -> None:
    _help(stage, [name for name in stage.rules.helped if letters(name) != letters(player)])


def _help(stage: Stage, players: Sequence[str]) -> None:
    label, shown = lines.RULES["child"], lines.setting("child", child := ", ".join(filter(None, players)))
    if child != stage.rules.child:
        stage.evening.change(child=child)
        stage.do(events.Rule(label, shown, "child", _id(child)))
    stage.say(lines.now(label, shown))


def be_brief(stage: Stage) -> None:
    set_rule(stage, "brief", _id(True))
    stage.say(lines.BEING_BRIEF)


class RuleQuestion(Choice):
    """It explains its rule the first time, and whenever someone asks."""

    def __init__(self, stage: Stage, rule: RuleView, choices: Sequence[Action]) -> None:
        by_name, by_value = lines.who_is_helped(rule.current), lines.how(rule.label, rule.current, rule.choices)
        super().__init__(stage, by_name if rule.id == "child" else by_value, [*choices, never_mind()])
        self._rule = rule.id

    def enter(self) -> None:
        self.stage.say(lines.MEANINGS[self._rule] if self.stage.evening.memory.is_first("rule", self._rule) else "")
        super().enter()

    def help(self) -> None:
        self.stage.say(lines.MEANINGS[self._rule], self.text, self.hint())


def rule_actions(stage: Stage, onward: Sequence[Action] = ()) -> list[Action]:
    def explain_the_fuse() -> None:
        stage.say(lines.FUSE_IS_A_SETTING)
        _ask_which_rule(stage, onward)

    return [
        Action(common.HOUSE_RULES, partial(_ask_which_rule, stage, onward), matters=False),
        Action(lines.FUSE_LENGTH, explain_the_fuse, in_menu=False, matters=False),
    ]


def _ask_which_rule(stage: Stage, onward: Sequence[Action]) -> None:
    """One after another, until the table is done, or asks for something in `onward`."""
    done = Action(common.DONE.also(common.NEVER_MIND.ways), nothing, matters=False)
    elsewhere = [replace(action, in_menu=False) for action in onward]

    def rules() -> list[Action]:
        views = rule_views(stage)
        named = {lines.choosing(f"rule:{letters(rule.id)}", rule.label): partial(ask_how, rule) for rule in views}
        return [Action(command, do, matters=False) for command, do in named.items()]

    def ask_for_another() -> None:
        stage.push(Choice(stage, lines.ANYTHING_ELSE, [done, *rules(), *elsewhere]))

    def choose(rule: RuleView, value: str, label: str) -> None:
        set_rule(stage, rule.id, value)
        must_wait = rule.id in FOR_THE_NEXT_GAME and stage.rules is not stage.evening.options
        stage.say(lines.now(rule.label, label), lines.NEXT_GAME if must_wait else "")
        ask_who_else() if rule.id == "child" and stage.rules.child else ask_for_another()

    def ask_who_else() -> None:
        def add(name: str) -> None:
            lend_a_hand(stage, name)
            ask_who_else()

        everyone = _settings(stage.rules, _people(stage))["child"].values()
        others = naming([name for name in everyone if name and not stage.rules.helps(name)], add)
        more_rules = [replace(action, in_menu=False) for action in rules()]
        stage.push(
            Choice(stage, lines.ANYONE_ELSE, [replace(done, do=ask_for_another), *others, *more_rules, *elsewhere])
        )

    def ask_how(rule: RuleView) -> None:
        choices = [
            Action(lines.choosing(f"setting:{letters(value)}", label), partial(choose, rule, value, label))
            for value, label in zip(rule.values, rule.choices, strict=True)
        ]
        stage.push(RuleQuestion(stage, rule, choices))

    ask(stage, lines.which([action.command.label for action in rules()]), [*rules(), done.unexpected])
