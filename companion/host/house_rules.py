"""The options that can be changed at the table. The lobby and the screen both work from this list."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from companion.host import phrases
from companion.host.lines import common
from companion.host.lines import house_rules as lines
from companion.host.options import Deck, Options, Strength
from companion.host.questions import Choice, never_mind
from companion.host.stage import Action, Stage
from companion.host.view import RuleView
from companion.words.referee import Strictness


@dataclass(frozen=True)
class HouseRule:
    field: str  # of Options
    choices: Mapping[str, Any]  # by label

    @property
    def label(self) -> str:
        return lines.RULES[self.field]

    def current(self, options: Options) -> str:
        value = getattr(options, self.field)
        return lines.setting(self.field, value)


def house_rules(stage: Stage) -> list[HouseRule]:
    return _house_rules(stage.options, tuple(stage.last_players))


@lru_cache(1)
def _house_rules(options: Options, last_players: tuple[str, ...]) -> list[HouseRule]:
    offered: dict[str, Sequence[Any]] = {
        "deck": [deck for deck in Deck if deck is not Deck.OWN or options.own_deck],
        "cards": (3, 5, 8, 13),
        "lives": (0, 1, 2, 3),
        "shortest_turn": (0, 3, 5, 8),
        "child": ("", *dict.fromkeys((*last_players, *(options.players or common.SEAT_COLOURS[:4])))),
        "robot": list(Strength),
        "no_derivatives": (False, True),
        "use_own_words": (False, True),
        "strictness": list(Strictness),
    }
    # A value from the settings file may be one that we would not have offered.
    return [
        HouseRule(field, {lines.setting(field, value): value for value in (*values, getattr(options, field))})
        for field, values in offered.items()
    ]


def rule_views(stage: Stage) -> tuple[RuleView, ...]:
    return tuple(RuleView(r.label, tuple(r.choices), r.current(stage.options)) for r in house_rules(stage))


def set_rule(stage: Stage, label: str, choice: str) -> None:
    for rule in house_rules(stage):
        if rule.label == label and choice in rule.choices:
            stage.options = replace(stage.options, **{rule.field: rule.choices[choice]})
            stage.report("rule", rule=label, choice=choice)


def ask_which_rule(stage: Stage) -> None:
    def choose(rule: HouseRule, choice: str) -> None:
        set_rule(stage, rule.label, choice)
        stage.say(lines.now(rule.label, choice))

    def ask_how(rule: HouseRule) -> None:
        choices = [Action(label, phrases.label(label), partial(choose, rule, label)) for label in rule.choices]
        question = lines.how(rule.label, rule.current(stage.options), list(rule.choices))
        stage.push(Choice(stage, question, [*choices, never_mind()]))

    rules = [Action(r.label, phrases.label(r.label), partial(ask_how, r), matters=False) for r in house_rules(stage)]
    stage.push(Choice(stage, lines.which([rule.label for rule in rules]), [*rules, never_mind()]))
