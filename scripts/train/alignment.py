"""What a recorded sentence says, and where each of its words lies."""

import math
from functools import cache
from string import ascii_lowercase

import numpy as np
import pocketsphinx

from companion.hearing.moonshine.network import END, Network, embedded_folder
from companion.support.audio import Samples
from companion.words.spelling import letters, plain
from scripts.train.clips import STEP, Word

MOST_TOKENS = 90
SURE = 0.6  # a token's probability
# A sound for each letter: enough to hold the place of a word that the aligner's dictionary lacks.
_SOUNDS = "AE B K D EH F G HH IH JH K L M N AO P K R S T AH V W S IY Z"
SOUNDS = dict(zip(ascii_lowercase, _SOUNDS.split(), strict=True))


@cache
def _recogniser() -> Network:
    return Network(embedded_folder())


@cache
def _aligner() -> pocketsphinx.Decoder:
    return pocketsphinx.Decoder(lm=None, bestpath=False, loglevel="FATAL")


def transcribe(sound: Samples) -> tuple[str, frozenset[str]]:
    """By Moonshine as it was published: the text, and those of its words that it was unsure of."""
    network = _recogniser()
    decoder, text, doubted_at = network.decoder_for(network.encode(sound)), "", []
    rows = decoder.begin([])
    for _ in range(MOST_TOKENS):
        if (token := int(rows[0].argmax())) == END:
            break
        text += network.tokens[token]
        if letters(network.tokens[token]) and rows[0][token] < math.log(SURE):
            doubted_at.append(len(text.split()) - 1)
        rows = decoder.extend([0], [token])
    return plain(text), frozenset(word for at in doubted_at for word in plain(text.split()[at]).split())


def align(sound: Samples, text: str) -> tuple[Word, ...]:
    """Nothing, if the aligner cannot fit the words to the sound."""
    aligner = _aligner()
    if not text or not text.isascii() or any(map(str.isdigit, text)):
        return ()
    for word in text.split():
        if not aligner.lookup_word(word):
            aligner.add_word(word, " ".join(SOUNDS[letter] for letter in letters(word)), update=False)
    aligner.set_align_text(text)
    aligner.start_utt()
    aligner.process_raw((sound * 16_000 / np.abs(sound).max()).astype("<i2").tobytes(), full_utt=True)
    aligner.end_utt()
    pieces = [piece for piece in aligner.seg() or () if piece.word[0].isalpha()]
    words = [Word(each.word.partition("(")[0], each.start_frame * STEP, (each.end_frame + 1) * STEP) for each in pieces]
    return tuple(words) if [word.text for word in words] == text.split() else ()
