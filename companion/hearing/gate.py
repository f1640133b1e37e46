"""How likely a burst is to be one person's word for the box, and not a piece of somebody's sentence.

Two small networks, which scripts/fit_gate.py fits. The first goes by sound alone, and spares the engine most talk.
Each is fitted twice: for a box that has the speakers' model, and for one that does not.
"""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from companion.messages.inputs import Candidates
from companion.words.lexicon import load_lexicon
from companion.words.spelling import letters

WEIGHTS = Path(__file__).with_name("gate.json")
USUAL_PACE = 18  # letters in a burst of the greatest length
BLUR = 0.2  # a reading whose likeliest word has less than this would fit almost any card

Features = Mapping[str, float]


def of_words(features: Features, shares: Candidates) -> dict[str, float]:
    """What the engine adds. Talk is made of the commonest words, and says them quickly."""
    spelt = sum(share * len(letters(text)) for text, share in shares.items()) / (sum(shares.values()) or 1)
    return {
        "words": sum(shares.values()),
        "likeliest": max(shares.values(), default=0),
        "pace": min(2, spelt / features["length"] / USUAL_PACE),
        "everyday": sum(s * max(0, load_lexicon().entry(letters(text)).zipf - 4) / 2 for text, s in shares.items()),
    }


class Gate:
    def __init__(self) -> None:
        self._networks = json.loads(WEIGHTS.read_text())

    def by_sound(self, features: Features) -> float:
        return self._chance("by_sound", features)

    def by_words_too(self, features: Features, shares: Candidates) -> float:
        words = of_words(features, shares)
        return self._chance("by_words_too", {**features, **words}) * min(1, words["likeliest"] / BLUR)

    def _chance(self, name: str, features: Features) -> float:
        network = self._networks[name]["with speakers" if "new voice" in features else "without"]
        hidden = sum(np.multiply(weights, features[feature]) for feature, weights in network["inputs"].items())
        odds = np.tanh(hidden + np.array(network["biases"])) @ network["outputs"] + network["bias"]
        return float(1 / (1 + np.exp(-odds)))
