"""A voice-controlled tabletop companion. The `companion` command is the only public interface."""

__version__ = "0.1.0"
