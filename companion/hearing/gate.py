"""How likely a burst is to be one person's word for the box, and not a piece of somebody's sentence.

Two small networks, which scripts/fit_gate.py fits. The first goes by sound alone, and spares the engine most talk.
"""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from companion.messages.inputs import Candidates
from companion.words.lexicon import load_lexicon
from companion.words.spelling import letters

WEIGHTS = Path(__file__).with_name("gate.json")

Features = Mapping[str, float]


def of_words(shares: Candidates) -> dict[str, float]:
    """What the engine adds. Talk is made of the commonest words."""
    likeliest = max(shares, key=shares.__getitem__, default="")
    return {
        "words": sum(shares.values()),
        "likeliest": shares.get(likeliest, 0),
        "everyday": sum(s * max(0, load_lexicon().entry(letters(text)).zipf - 4) / 2 for text, s in shares.items()),
    }


class Gate:
    def __init__(self) -> None:
        self._networks = json.loads(WEIGHTS.read_text())

    def by_sound(self, features: Features) -> float:
        return self._chance("by_sound", features)

    def by_words_too(self, features: Features, shares: Candidates) -> float:
        return self._chance("by_words_too", {**features, **of_words(shares)})

    def _chance(self, name: str, features: Features) -> float:
        network = self._networks[name]
        hidden = sum(np.multiply(weights, features[feature]) for feature, weights in network["inputs"].items())
        odds = np.tanh(hidden + np.array(network["biases"])) @ network["outputs"] + network["bias"]
        return float(1 / (1 + np.exp(-odds)))
