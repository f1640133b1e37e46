"""What the table can say about its people at any time, and the menu that offers the same."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.english import common
from companion.english import family as lines
from companion.english.intents import Intent
from companion.english.patterns import listed
from companion.host.catalogue import GAMES
from companion.host.dialogue.actions import NO_OPEN_ANSWER, Action, OpenAnswer, Step, harmless
from companion.host.dialogue.questions import ask, ask_did_you_say, offer, player_choices
from companion.host.dialogue.stage import Stage, StandingRequests
from companion.host.lobby.identities import Identities
from companion.host.table.house_rules import set_helping_hand, tell_who_is_helped
from companion.host.table.readers import set_reading
from companion.host.table.records import record_actions
from companion.host.table.teams import make_a_team, split_the_teams
from companion.messages import events
from companion.understanding import about_people
from companion.understanding.about_people import AboutPeopleSlot, Statement
from companion.understanding.needs import Need
from companion.words.spelling import letters


class PeopleRequests(StandingRequests):
    def __init__(self, stage: Stage, reload: Step) -> None:
        """`reload` picks the evening up again after somebody's name has changed."""
        self._stage = stage
        self._identities = Identities(stage, reload)

    def actions(self) -> list[Action]:
        """The ear listens only for what is said about those at the table."""
        stage, here = self._stage, self._at_the_table()
        away = [name for name in self._everyone() if name not in here]
        return [
            *self._record_actions(),
            *(action for name in here for action in self._about(name)),
            *(action.unexpected for name in away for action in self._about(name)),
            *([harmless(lines.NO_TEAMS, partial(split_the_teams, stage))] if stage.teams else []),
        ]

    def open_answer(self) -> OpenAnswer[Any]:
        return OpenAnswer(AboutPeopleSlot(self._everyone(), self._stage.classify), self._take)

    def menus(self) -> list[Action]:
        has_records = self._stage.family.history.last_finished is not None
        return [
            replace(self._record_actions()[0], in_menu=has_records),
            harmless(lines.THE_FAMILY, self._ask_who, in_menu=bool(self._everyone())),
        ]

    def _at_the_table(self) -> Sequence[str]:
        stage = self._stage
        return stage.match.people if stage.match else stage.next_options.players or stage.last_players

    def _everyone(self) -> list[str]:
        names = {
            letters(name): name for name in (*self._stage.being_seated, *self._at_the_table(), *self._stage.known_names)
        }
        return list(names.values())

    def _record_actions(self) -> list[Action]:
        games = {id: kind.intent.label for id, kind in GAMES.items()}
        return record_actions(self._stage, self._at_the_table(), self._everyone(), games)

    def _about(self, name: str) -> list[Action]:
        stage, identities = self._stage, self._identities
        ask_how_it_is_said = partial(identities.ask_how_it_is_said, name)
        return [
            Action(lines.about("cannot-read", name), partial(set_reading, stage, name, reads=False), is_drastic=True),
            Action(lines.about("can-read", name), partial(set_reading, stage, name, reads=True), is_drastic=True),
            Action(lines.about("helping", name, lines.HELP.id), partial(self._help, name, is_helped=True)),
            Action(lines.about("not-helping", name, lines.HELP.id), partial(self._help, name, is_helped=False)),
            harmless(lines.about("face", name), partial(self._ask_for_a_face, name)).unexpected,
            harmless(lines.about("rename", name), partial(identities.ask_for_a_new_name, name)).unexpected,
            harmless(lines.about("misspelt", name, lines.RENAME.id), partial(self._ask_to_spell, name)).unexpected,
            harmless(lines.about("mispronounced", name, lines.SAY_IT_AS.id), ask_how_it_is_said).unexpected,
            harmless(lines.about("forget", name), partial(identities.ask_to_forget, name)).unexpected,
        ]

    def _take(self, statement: Statement) -> Action:
        identities = self._identities
        match statement:
            case about_people.Team(names):
                return Action(lines.MAKE_A_TEAM, partial(make_a_team, self._stage, names))
            case about_people.SamePerson(names):
                return Action(lines.MERGE, partial(identities.ask_which_name_to_keep, names))
            case about_people.NewName(name, new_name, needs_read_back):
                offer_it = partial(identities.offer_a_new_name, name, new_name, needs_read_back=needs_read_back)
                return Action(lines.RENAME, offer_it)
            case about_people.SaidAs(name, spelling):
                return Action(lines.SAY_IT_AS, partial(identities.say_as, name, spelling))
            case about_people.Colour(name, colour):
                return Action(lines.COLOUR, partial(self._set_colour, name, colour))
            case about_people.Needs(needs, may_be_talk):
                return self._meeting(self._news_in(needs) or needs, may_be_talk=may_be_talk)

    def _news_in(self, needs: Sequence[Need]) -> list[Need]:
        """That a reader can read is none, and must not cost them a helping hand."""
        return [need for need in needs if need.kind != "can-read" or not self._stage.family.person(need.name).reads]

    def _meeting(self, needs: Sequence[Need], *, may_be_talk: bool) -> Action:
        label = listed([lines.about(need.kind, need.name).label for need in needs])
        intent, meet = Intent(lines.THE_FAMILY.id, label), partial(self._meet, needs)
        if may_be_talk:
            check = partial(ask_did_you_say, self._stage, intent, meet, NO_OPEN_ANSWER)
            return harmless(replace(intent, id=events.UNSURE), check)
        return Action(intent, meet)

    def _meet(self, needs: Sequence[Need]) -> None:
        steps: dict[str, Callable[..., None]] = {
            "can-read": partial(set_reading, self._stage, reads=True),
            "cannot-read": partial(set_reading, self._stage, reads=False),
            "not-helping": partial(self._help, is_helped=False),
            "helping": partial(self._help, is_helped=True),
        }
        for kind, step in steps.items():
            if names := [need.name for need in needs if need.kind == kind]:
                step(*names)

    def _ask_to_spell(self, name: str) -> None:
        """Said aloud, the right name would sound like the wrong one."""
        if question := self._identities.ask_for_a_new_name(name):
            question.ask_for_the_letters()

    def _ask_who(self) -> None:
        if self._everyone():
            offer(self._stage, lines.WHO, player_choices(self._everyone(), self._ask_what))
        else:
            self._stage.say(lines.NOBODY_KNOWN)

    def _ask_what(self, name: str) -> None:
        stage, identities = self._stage, self._identities
        reads, is_helped = stage.family.person(name).reads, stage.options.helps(name)
        others = [other for other in self._everyone() if other != name]
        choices = [
            Action(lines.TOO_YOUNG if reads else lines.CAN_SPELL, partial(set_reading, stage, name, reads=not reads)),
            Action(lines.NO_HELP if is_helped else lines.HELP, partial(self._help, name, is_helped=not is_helped)),
            Action(lines.COLOUR, partial(self._ask_for_a_colour, name)),
            Action(lines.FACE, partial(self._ask_for_a_face, name)),
            Action(lines.RENAME, partial(identities.ask_for_a_new_name, name)),
            Action(lines.SAY_IT_AS, partial(identities.ask_how_it_is_said, name)),
            Action(lines.MERGE, partial(identities.ask_who_they_are, name, others), is_possible=bool(others)),
            Action(lines.FORGET, partial(identities.ask_to_forget, name)),
        ]
        ask(stage, lines.what_about(name), choices)

    def _help(self, *names: str, is_helped: bool) -> None:
        for name in names:
            set_helping_hand(self._stage, name, is_helped=is_helped)
        tell_who_is_helped(self._stage)
        self._stage.say(lines.FAIR_CONTEST_DECIDES if self._stage.options.fair else "")

    def _ask_for_a_colour(self, name: str) -> None:
        choices = [
            Action(Intent(f"colour:{colour.lower()}", colour), partial(self._set_colour, name, colour))
            for colour in common.SEAT_COLOURS
        ]
        ask(self._stage, lines.WHICH_COLOUR, choices)

    def _set_colour(self, name: str, colour: str) -> None:
        self._stage.remember(name, colour=colour.lower())
        self._stage.say(lines.has_colour(name, colour.lower()))

    def _ask_for_a_face(self, name: str) -> None:
        choices = [Action(lines.choosing_a_face(face), partial(self._set_face, name, face)) for face in lines.FACES]
        ask(self._stage, lines.WHICH_FACE, choices)

    def _set_face(self, name: str, face: str) -> None:
        self._stage.remember(name, face=face)
        self._stage.say(lines.has_face(name, face))
