"""Help for a holder who is stuck: first how a word starts, and then the word."""

from companion.english import fuse as lines
from companion.host.fuse.table import SUGGESTIONS, FuseTable


class Clues:
    """For one turn."""

    def __init__(self, match: FuseTable) -> None:
        self._match, self._word = match, ""

    def give(self) -> None:
        stage, ideas = self._match.stage, self._match.ideas(SUGGESTIONS)
        if not ideas:
            stage.say(lines.NO_CLUE)
        elif self._word in ideas:
            stage.say(lines.how_about(self._word))
        else:
            self._word = stage.luck.pick("word", ideas)
            stage.say(lines.starts_with(self._word))
