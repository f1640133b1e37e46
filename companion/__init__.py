"""A voice-controlled tabletop companion. The `companion` command is the only public interface."""

import os

__version__ = "0.1.0"

# onnxruntime reads this as it loads, and would otherwise keep a device id and report to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
