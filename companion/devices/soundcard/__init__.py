"""The microphone and the speaker, through PortAudio.

Each has a process of its own. PortAudio lists devices only once, says nothing when one is unplugged,
and can hang or abort when it is; starting afresh cures all three without disturbing the other device.
"""
