"""Putting a person right: a new name, how it is said, a twin that was misheard, or forgetting them altogether."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.english import family as lines
from companion.english.fuse import AFTER_THIS_ROUND
from companion.english.names import ANOTHER_NAME
from companion.host.dialogue.actions import Step
from companion.host.dialogue.consent import at_the_box
from companion.host.dialogue.questions import ask, confirm, player_choices
from companion.host.dialogue.stage import Stage
from companion.host.table.naming import NameQuestion, ask_for_a_name
from companion.messages import events
from companion.messages.effects import Pronounce, Reassign
from companion.messages.records import Person
from companion.support.errors import UserError
from companion.validation import values
from companion.words.spelling import letters


class Identities:
    def __init__(self, stage: Stage, reload: Step) -> None:
        self._stage, self._reload = stage, reload

    def ask_for_a_new_name(self, name: str) -> NameQuestion | None:
        if self._must_wait():
            return None
        return ask_for_a_name(self._stage, lines.what_to_call(name), partial(self._rename, name))

    def offer_a_new_name(self, name: str, new_name: str, *, needs_read_back: bool) -> None:
        if question := self.ask_for_a_new_name(name):
            question.offer(new_name, needs_read_back=needs_read_back)

    def ask_who_they_are(self, name: str, others: Sequence[str]) -> None:
        ask(self._stage, lines.who_really(name), player_choices(others, partial(self._ask_to_merge, name)))

    def ask_which_name_to_keep(self, names: Sequence[str]) -> None:
        def keep(name: str) -> None:
            self._ask_to_merge(next(other for other in names if other != name), name)

        if not self._must_wait(names):
            ask(self._stage, lines.which_name_to_keep(names), player_choices(names, keep))

    def ask_to_forget(self, name: str) -> None:
        def forget() -> None:
            self._reassign(name, None, events.Forgotten(name), lines.forgotten(name))

        if not self._must_wait([name]):
            confirm(self._stage, lines.really_forget(name), at_the_box(self._stage, forget))

    def ask_how_it_is_said(self, name: str) -> None:
        ask_for_a_name(self._stage, lines.how_to_say(name), partial(self.say_as, name))

    def say_as(self, name: str, spelling: str) -> None:
        stage = self._stage
        try:
            (spelling,) = values.players([spelling])
        except UserError:
            stage.say(ANOTHER_NAME)
            return
        stage.remember(name, said_as=spelling)
        stage.do(Pronounce(stage.family.pronunciations))
        stage.say(lines.said_as(name))

    def _must_wait(self, leaving_the_game: Sequence[str] = ()) -> bool:
        """If so, it says why. A game cannot lose a seat to this."""
        match, last = self._stage.match, self._stage.family.last_game
        is_playing = match and last and last.is_unfinished and set(leaving_the_game) <= set(match.people)
        if match and match.is_mid_round:
            self._stage.say(AFTER_THIS_ROUND)
        elif leaving_the_game and is_playing:
            self._stage.say(lines.NOT_WHILE_PLAYING)
        else:
            return False
        return True

    def _rename(self, name: str, new_name: str) -> None:
        stage = self._stage
        taken = [*(stage.match.people if stage.match else ()), *stage.known_names]
        twin = next((other for other in taken if letters(other) == letters(new_name) != letters(name)), None)
        if twin:
            self._ask_to_merge(name, twin)
        else:
            new = replace(stage.family.person(name), id=stage.family.person(new_name).id, name=new_name, said_as="")
            self._reassign(name, new, events.Renamed(name, new_name), lines.renamed(name, new_name))

    def _ask_to_merge(self, name: str, real_name: str) -> None:
        def merge() -> None:
            twin, real = family.person(name), family.person(real_name)
            real = replace(real, reads=real.reads and twin.reads, is_helped=twin.is_helped or real.is_helped)
            self._reassign(name, real, events.Renamed(name, real_name), lines.renamed(name, real_name))

        family = self._stage.family
        if family.history.have_played_together(family.person(name).id, family.person(real_name).id):
            self._stage.say(lines.HAVE_PLAYED_EACH_OTHER)
        elif not self._must_wait([name, real_name]):
            confirm(self._stage, lines.really_merge(name, real_name), at_the_box(self._stage, merge))

    def _reassign(self, name: str, new: Person | None, event: events.Event, news: str) -> None:
        def renamed(names: Sequence[str]) -> list[str]:
            others = [new.name] if new else []
            each = (after for other in names for after in (others if letters(other) == letters(name) else [other]))
            return list(dict.fromkeys(each))

        stage, old = self._stage, self._stage.family.person(name)
        stage.family.reassign(old, new)
        options = stage.next_options
        stage.next_options = replace(
            options, players=tuple(renamed(options.players)), child=", ".join(renamed(options.helped))
        )
        stage.last_players = renamed(stage.last_players)
        stage.teams = [frozenset(renamed(list(team))) for team in stage.teams]
        stage.do(Reassign(old, new), Pronounce(stage.family.pronunciations), event)
        stage.say(news)
        self._reload()
