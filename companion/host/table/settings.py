"""Takes up settings that were changed while the box was running."""

from companion.english import box as lines
from companion.games.options import ALL_RULES
from companion.host.dialogue.stage import Stage
from companion.host.table.house_rules import change_rule
from companion.messages import events
from companion.messages.effects import Pronounce, Save, SetVolume
from companion.messages.inputs import Reconfigured, SampleWanted


def take_settings(stage: Stage, news: Reconfigured) -> None:
    """They replace whatever the table had asked for. The players are the host's to seat."""
    for name in sorted(news.changed - {"players"}):
        value = getattr(news.options, name)
        if name == "child":
            _help(stage, value)
        elif name in ALL_RULES:
            change_rule(stage, name, value)
        else:
            stage.change(**{name: value})
    if "volume" in news.changed:
        stage.do(SetVolume(news.options.volume), events.Volume(news.options.volume))
    if news.respelt and stage.family.person(news.respelt).said_as:
        stage.remember(news.respelt, said_as="")
    stage.family.note_settings(news.options)
    stage.do(Save((stage.family.memory,)), Pronounce(stage.family.pronunciations))


def _help(stage: Stage, children: str) -> None:
    """Everyone follows the setting again. A name that the box does not know may be a slip, and makes no new person."""
    stage.change(child=children)
    for person in stage.family.people:
        if person.is_helped is not None:
            stage.remember(person.name, is_helped=None)


def say_a_sample(stage: Stage, news: SampleWanted) -> None:
    if not stage.scenes[-1].status().is_against_the_fuse and not stage.speech.must_be_heard:
        stage.speech.hush()
        stage.say(lines.sample_of_a_name(news.name) if news.name else lines.SAMPLE)
