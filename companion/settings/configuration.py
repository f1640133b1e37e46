"""The settings of a running box: its files, the flags over them, and the changes that are made from a phone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.english import settings as lines
from companion.family.family import Family
from companion.games.options import Options
from companion.settings import file, form, lists
from companion.settings.keys import BY_NAME, Settings, changed
from companion.support.errors import UserError
from companion.words.spelling import letters

# These describe one box, so a backup from another does not bring them.
OF_THIS_BOX = (
    "hearing.microphone", "hearing.engine", "hearing.model", "voice.speaker", "screen.address",
    "pins.button", "pins.buzzer", "pins.light", "pins.buzzer_kind",
)  # fmt: skip


class Configuration:
    def __init__(self, path: Path, flags: Mapping[str, Any]) -> None:
        """`flags` are valid values, by their keys' names."""
        self.file, self.folder = path, path.parent
        self.flags = dict(flags)
        self.reload()

    def reload(self) -> None:
        self.in_the_file, self.mistakes = file.load(self.file)

    @property
    def current(self) -> Settings:
        return changed(self.in_the_file, self.flags)

    def options_for(self, family: Family, *, stay_on: bool) -> Options:
        """A flag outranks what the table asked for on an earlier evening, and that outranks the file."""
        remembered = replace(self.in_the_file, options=family.over_the_settings(self.in_the_file.options))
        return replace(changed(remembered, self.flags).options, stay_on=stay_on)

    def set(self, key: str, value: object) -> None:
        """It replaces a flag too, being the later word."""
        changes = {key: value}
        if key == "hearing.engine" and self.in_the_file.model and value is not self.in_the_file.engine:
            changes["hearing.model"] = None  # that was the other engine's
            self.flags.pop("hearing.model", None)
        file.store(self.file, {name: form.as_toml(name, each) for name, each in changes.items()})
        self.in_the_file = changed(self.in_the_file, changes)
        self.flags.pop(key, None)
        self._drop_mended_mistakes()

    def respell(self, name: str, spelling: str) -> None:
        """With no spelling, the name is said as it is written."""
        file.store_pronunciation(self.file, name, spelling)
        others = [pair for pair in self.in_the_file.voice.pronunciations if letters(pair[0]) != letters(name)]
        pronunciations = (*others, (name, spelling)) if spelling else tuple(others)
        self.in_the_file = changed(self.in_the_file, {"voice.say": pronunciations})

    def save_list(self, name: str, text: str, version: str) -> str:
        """Return the name of the option that holds it."""
        option, entries = lists.save(self.folder, name, text, version)
        self.in_the_file = replace(self.in_the_file, options=replace(self.in_the_file.options, **{option: entries}))
        self._drop_mended_mistakes()
        return option

    def adapt(self, restored: Path) -> str:
        """Rewrite another box's settings file to suit this one. Return what the owner should know of that."""
        theirs, _ = file.load(restored)
        kept: Sequence[str] = OF_THIS_BOX if theirs.voice.name in form.VOICES else (*OF_THIS_BOX, "voice.name")
        ours = {key: form.value_of(key, self.in_the_file) for key in kept}
        try:
            given = file.keys_in(restored)
            unusual = (key for key in kept if key in given or ours[key] != BY_NAME[key].default_value)
            file.store(restored, {key: form.as_toml(key, ours[key]) for key in unusual})
            adapted, _ = file.load(restored)
            if any(form.value_of(key, adapted) != ours[key] for key in kept):
                raise UserError("a key is set twice")
        except UserError:
            restored.write_bytes(self.file.read_bytes() if self.file.exists() else b"")
            return lines.SETTINGS_KEPT
        return ""

    def _drop_mended_mistakes(self) -> None:
        _, remaining = file.load(self.file) if self.mistakes else (None, [])
        self.mistakes = [mistake for mistake in self.mistakes if mistake in remaining]
