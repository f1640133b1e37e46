"""A voice-controlled tabletop companion. The `companion` command is the only public interface."""
