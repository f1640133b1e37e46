"""The synthesiser's process as on a loaded machine, where espeak always seems to have work in hand."""

from unittest.mock import patch

from companion.voice import espeak

if __name__ == "__main__":
    with patch("pyttsx3.drivers._espeak.IsPlaying", return_value=True):
        espeak.main()
