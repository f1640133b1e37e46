"""The network that we ship, and what it is trained to do."""

from collections.abc import Sequence
from string import ascii_lowercase

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from companion.hearing.encoder import FIRST_FRAME, FRAME, WIDTH
from companion.hearing.moonshine.network import END, PROMPT, START
from companion.words.spelling import letters
from scripts.train.moonshine import Decoder, Encoder, tokenise
from scripts.train.scenes import Said, Scene

TAPS = (0, 2, 4, -1)  # the early layers still know whose voice it is
HIDDEN = 64
IGNORED = -100


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = Encoder()
        self.gather = nn.Sequential(nn.Linear(len(TAPS) * WIDTH + 1, 2 * HIDDEN), nn.GELU())
        self.context = nn.GRU(2 * HIDDEN, HIDDEN, batch_first=True, bidirectional=True)
        self.mark = nn.Linear(2 * HIDDEN, 1)
        self.spell = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, 1 + len(ascii_lowercase)))
        nn.init.zeros_(self.spell[-1].weight)  # or its first guesses would upset an encoder that is already trained

    def forward(self, sound: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For each frame: its state, the log odds that it is part of a finished answer, and its letters."""
        states = self.encoder(sound)
        power = functional.avg_pool1d(sound[:, None] ** 2, 2 * FIRST_FRAME + 1, FRAME).transpose(1, 2)
        taps = [functional.layer_norm(states[tap], [WIDTH]) for tap in TAPS]
        features = self.gather(torch.cat([*taps, torch.log(power + 1e-6) + 7], -1))
        marks = self.mark(self.context(features.float())[0])[..., 0]
        spellings = self.spell(functional.layer_norm(states[-1], [WIDTH]))
        return states[-1], marks.float(), spellings.float().log_softmax(-1)


def frame_at(sample: int) -> int:
    return round((sample - FIRST_FRAME) / FRAME)


def finding_loss(marks: Tensor, scenes: Sequence[Scene]) -> Tensor:
    wanted, weights = torch.zeros_like(marks), torch.ones_like(marks)
    for row, scene in enumerate(scenes):
        for start, end in scene.answers:
            first, last = max(0, frame_at(start)), max(0, frame_at(end))
            if start < 0:  # it was dealt with in an earlier window
                weights[row, :last] = 0
            elif end <= scene.length:
                wanted[row, first:last] = 1
    return functional.binary_cross_entropy_with_logits(marks, wanted, weights)


def _tokens(said: Said) -> tuple[list[int], list[int]]:
    """What the decoder is given, and what it should go on to write."""
    words = [word.capitalize() if word.partition("'")[0] == "i" else word for word in said.text.split()]
    if not said.as_a_word:
        words[0] = words[0].capitalize()
    given = [token for word in (PROMPT.split() if said.as_a_word else ()) for token in tokenise(f" {word}")]
    return [START, *given], [*(token for word in words for token in tokenise(f" {word}")), *tokenise("."), END]


def reading_losses(
    decoder: Decoder, states: Tensor, spellings: Tensor, scenes: Sequence[Scene], rng: Generator
) -> tuple[Tensor, Tensor]:
    """For each scene that has something to read: the decoder's loss, and that of the letters."""
    readable = [
        (row, s.said) for row, s in enumerate(scenes) if s.said and s.said.start >= 0 and s.said.end <= s.length
    ]
    # The ear will find the edges only roughly.
    frames = [
        slice(max(0, frame_at(s.start) - rng.integers(1, 8)), frame_at(s.end) + rng.integers(1, 8)) for _, s in readable
    ]
    sounds = [states[row, part] for (row, _), part in zip(readable, frames, strict=True)]
    lengths = torch.tensor([len(sound) for sound in sounds])
    texts = [_tokens(said) for _, said in readable]
    given = pad_sequence([torch.tensor(prompt + text[:-1]) for prompt, text in texts], batch_first=True)
    wanted = pad_sequence([torch.tensor([IGNORED] * (len(prompt) - 1) + text) for prompt, text in texts], True, IGNORED)
    is_sound = torch.arange(int(lengths.max())) < lengths[:, None]
    logits = decoder(given, pad_sequence(sounds, batch_first=True), is_sound, wanted != IGNORED)
    by_token = functional.cross_entropy(logits, wanted[wanted != IGNORED], reduction="none")
    by_scene = torch.stack([part.sum() for part in by_token.split([len(text) for _, text in texts])])

    spelt = [torch.tensor([1 + ascii_lowercase.find(letter) for letter in letters(said.text)]) for _, said in readable]
    heard = pad_sequence([spellings[row, part] for (row, _), part in zip(readable, frames, strict=True)])
    sizes = torch.tensor([len(each) for each in spelt])
    by_letter = functional.ctc_loss(heard, torch.cat(spelt), lengths, sizes, reduction="none", zero_infinity=True)
    shares = torch.tensor(np.array([(1 + said.text.count(" ")) ** -0.5 for _, said in readable], np.float32))
    return by_scene * shares, by_letter * shares
