"""Render the words that Moonshine hears before each answer. Needs `./setup.sh piper`."""

import numpy as np
import soundfile

from companion.hearing.moonshine.engine import PREAMBLE, PREAMBLE_FILE
from companion.support.audio import RATE, resample, silence
from companion.voice.synthesiser import Voice


def main() -> None:
    from piper import PiperVoice, SynthesisConfig  # after our package has switched off onnxruntime's telemetry

    voice = PiperVoice.load(Voice("piper").piper_model)
    (chunk,) = voice.synthesize(PREAMBLE, SynthesisConfig(noise_scale=0, noise_w_scale=0))
    sound = resample(chunk.audio_float_array, chunk.sample_rate, RATE)
    sound *= 0.4 / np.abs(sound).max()
    audible = np.flatnonzero(np.abs(sound) > 0.004)
    spoken = sound[max(0, audible[0] - 160) : audible[-1] + 160]
    soundfile.write(PREAMBLE_FILE, np.concatenate([silence(0.05), spoken]), RATE)


if __name__ == "__main__":
    main()
