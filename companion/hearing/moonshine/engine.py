"""Moonshine as an engine. An answer comes encoded by the ear's own network, and a sentence is encoded here."""

from pathlib import Path

from companion.english.talk import LEAD_INS, core, is_lead_in, may_be_led_in
from companion.hearing.encoder import Speech
from companion.hearing.guess import Guess
from companion.hearing.moonshine import vocabulary
from companion.hearing.moonshine.network import PROMPT, Decoder, Network, embedded_folder
from companion.hearing.moonshine.search import Effort, Reading, Search
from companion.hearing.moonshine.weighing import MURMURS, Scales
from companion.messages.effects import Listen
from companion.support.audio import Samples
from companion.words.lexicon import Lexicon

FOR_AN_ANSWER = Effort(width=24, depth=6)
FOR_A_COMMAND = Effort(width=16, depth=9, places_for_phrases=16)  # deep, as a phrase may come from far behind
PLAIN_WORD = 0.3  # a transcript's probability; with less, what seemed one word may be a phrase, such as "call me Max"
SHORTEST_SENTENCE = 3  # words
GARBLED = 0.55  # a token's probability, on average; few requests that are understood fall below it, even in noise
LEAD_IN_WORDS = {word for lead_in in LEAD_INS if " " in lead_in for word in lead_in.split()}


class MoonshineEngine:
    def __init__(self, folder: Path | None, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._network = Network(folder or embedded_folder())
        self._prompt = [self._network.tokens.index(f" {word}") for word in PROMPT.split()]
        self._search, self._words = Search(self._network.tokens), vocabulary.of_words(lexicon)
        self.expect(Listen(answers=True))

    def expect(self, listen: Listen) -> None:
        self._wants_answers, self._lead_ins = listen.answers, listen.lead_ins
        self._scales = Scales(self._lexicon, self._words, listen)
        self._topical = vocabulary.Vocabulary(LEAD_IN_WORDS if listen.answers else listen.topical, {})

    def hear(self, speech: Speech) -> Guess:
        if speech.states is None:
            reading = self._as_a_sentence(speech.sound)
            if not reading.is_whole:
                return Guess({})  # no command is so long
        else:
            reading = self._read(self._network.decoder_for(speech.states), self._prompt)
            if not self._wants_answers and reading.transcript_probability < PLAIN_WORD:
                reading = max(reading, self._as_a_sentence(speech.sound), key=lambda each: each.transcript_probability)
        transcript = (reading.lead_in + reading.transcript).strip()
        is_a_murmur = core(transcript) in MURMURS
        return Guess(self._scales.shares(reading), "" if is_a_murmur else transcript, _is_garbled(reading))

    def _as_a_sentence(self, sound: Samples) -> Reading:
        return self._read(self._network.decoder_for(self._network.encode(sound)), [])

    def _read(self, decoder: Decoder, prompt: list[int]) -> Reading:
        """A transcript such as "Oh, I know, trick" is searched again from after its lead-in."""
        reading = self._search_from(decoder, prompt)
        pieces = [self._network.tokens[token] for token in reading.tokens]
        for cut in reversed(range(len(pieces))):
            if pieces[cut].startswith(" ") and self._leads_in(lead_in := "".join(pieces[:cut])):
                if not may_be_led_in("".join(pieces[cut:])):
                    break
                rest = self._search_from(decoder, prompt + reading.tokens[:cut])
                for text, probability in reading.found.items():  # "oh, pen" may have been "open"
                    rest.found[text] += 0 if is_lead_in(text) else probability
                rest.lead_in, rest.is_announced = lead_in, " " in core(lead_in)
                return rest
        return reading

    def _search_from(self, decoder: Decoder, known: list[int]) -> Reading:
        effort = FOR_AN_ANSWER if self._wants_answers else FOR_A_COMMAND
        vocabularies = [self._scales.phrases, self._words]
        return self._search.read(decoder, decoder.begin(known), vocabularies, effort, self._topical)

    def _leads_in(self, text: str) -> bool:
        return is_lead_in(text) if self._wants_answers else core(text) in self._lead_ins


def _is_garbled(reading: Reading) -> bool:
    is_a_sentence = len(reading.transcript.split()) >= SHORTEST_SENTENCE
    return is_a_sentence and reading.transcript_probability < GARBLED ** (len(reading.tokens) + 1)
