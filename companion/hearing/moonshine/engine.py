"""Moonshine as an engine. An answer comes encoded by the ear's own network, and a sentence is encoded here."""

from pathlib import Path

from companion.english.talk import LEAD_INS, core, is_lead_in, may_be_led_in
from companion.hearing.encoder import Speech, States
from companion.hearing.guess import Guess
from companion.hearing.moonshine import vocabulary
from companion.hearing.moonshine.network import PROMPT, Decoder, Network, embedded_folder
from companion.hearing.moonshine.scoring import MURMURS, CandidateScorer
from companion.hearing.moonshine.search import Effort, Reading, Search
from companion.messages.effects import Listen
from companion.support.audio import Samples
from companion.words.lexicon import Lexicon

FOR_AN_ANSWER = Effort(width=24, depth=6)
FOR_A_COMMAND = Effort(width=16, depth=9, places_for_phrases=16)  # deep, as a phrase may come from far behind
PLAIN = 0.3  # a transcript's probability; with less, "call me Max" may seem one word, or "already" two
TO_OVERRULE = 4  # how much likelier our encoder's reading of a sentence must be, since it leans to lone words
LISTED = 10  # how much likelier a transcript is, if it is one of the phrases that the ear listens for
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
        self._scorer = CandidateScorer(self._lexicon, self._words, listen)
        self._topical = vocabulary.Vocabulary(LEAD_IN_WORDS if listen.answers else listen.topical, {})

    def hear(self, speech: Speech) -> Guess:
        reading = self._best_reading(speech)
        if not (reading.is_whole or speech.is_an_answer):
            return Guess({})  # no command is so long
        transcript = vocabulary.rejoined((reading.lead_in + reading.transcript).strip())
        is_a_murmur = core(transcript) in MURMURS
        return Guess(self._scorer.shares(reading), "" if is_a_murmur else transcript, _is_garbled(reading))

    def _best_reading(self, speech: Speech) -> Reading:
        """One encoder suits words and the other sentences. What its own leaves in doubt is read by both."""
        if speech.states is None:
            return self._as_a_sentence(speech.sound)
        if speech.is_an_answer:
            word = self._as_a_word(speech.states)
            if self._wants_answers or self._is_plain(word):
                return word
            sentence = self._as_a_sentence(speech.sound)
            is_a_word = self._credit(word) >= self._credit(sentence)
        else:
            sentence = self._as_a_sentence(speech.sound)
            if self._is_plain(sentence):
                return sentence
            word = self._as_a_word(speech.states)
            is_a_word = self._credit(word) > TO_OVERRULE * self._credit(sentence)
        return word.pooled_with(sentence) if is_a_word else sentence.pooled_with(word)

    def _is_plain(self, reading: Reading) -> bool:
        """The model can be sure of "institute" for "it's a two". But a round has no time to read all its talk twice."""
        return reading.transcript_probability >= PLAIN and (self._wants_answers or self._is_listed(reading))

    def _credit(self, reading: Reading) -> float:
        return reading.transcript_probability * (LISTED if self._is_listed(reading) else 1)

    def _is_listed(self, reading: Reading) -> bool:
        return self._scorer.phrases.meaning(core(reading.transcript)) is not None

    def _as_a_word(self, states: States) -> Reading:
        return self._read(self._network.decoder_for(states), self._prompt)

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
        vocabularies = [self._scorer.phrases, self._words]
        return self._search.read(decoder, decoder.begin(known), vocabularies, effort, self._topical)

    def _leads_in(self, text: str) -> bool:
        return is_lead_in(text) if self._wants_answers else core(text) in self._lead_ins


def _is_garbled(reading: Reading) -> bool:
    is_a_sentence = len(reading.transcript.split()) >= SHORTEST_SENTENCE
    return is_a_sentence and reading.transcript_probability < GARBLED ** (len(reading.tokens) + 1)
