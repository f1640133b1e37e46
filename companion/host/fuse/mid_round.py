"""What the table may ask for while a round waits on a pause or a vote."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.english import fuse as lines
from companion.host.fuse.table import FuseTable
from companion.host.house_rules import rule_actions
from companion.host.questions import nothing
from companion.host.stage import Action
from companion.messages.inputs import Heard


@dataclass(frozen=True)
class MidRound:
    """The game can be given up, but a change to it must wait, and the box says so."""

    match: FuseTable
    go_on_waiting: Callable[[], object] = nothing

    def requests(self) -> list[Action]:
        match = self.match
        changes = (*match.roster().actions(), *rule_actions(match.stage), *match.own_requests())
        return [*(replace(each, in_menu=False) for each in match.ways_to_quit()), *map(self._put_off, changes)]

    def interpret(self, heard: Heard) -> Action | None:
        return (meant := self.match.roster().interpret(heard)) and self._put_off(meant)

    def _put_off(self, action: Action) -> Action:
        def say_so() -> None:
            self.match.stage.say(lines.AFTER_THIS_ROUND)
            self.go_on_waiting()

        # The ear favours what it listens for, which should be what can be done.
        command = replace(action.command, ways=action.command.ways.unexpected)
        return Action(command, say_so, in_menu=False, matters=False)
