"""From sound to timed candidate words: capture, end-pointing and the recognisers."""
