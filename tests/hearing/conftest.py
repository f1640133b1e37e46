import pytest

from companion.hearing.echo import OwnVoice


@pytest.fixture
def removals(monkeypatch):
    """Each clip from which the box's voice is taken out."""
    clips, remove = [], OwnVoice.remove
    monkeypatch.setattr(OwnVoice, "remove", lambda *clip: clips.append(clip) or remove(*clip))
    return clips
