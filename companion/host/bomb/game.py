"""Pass the Bomb: the fuse, with letter cards for prompts."""

from collections.abc import Sequence
from dataclasses import replace

from companion.english import bomb as lines
from companion.games.options import ALL_RULES, Deck, Options
from companion.host.bomb.card import Card
from companion.host.bomb.printed import ReadingTheCard
from companion.host.dialogue.actions import Action
from companion.host.dialogue.stage import Scene
from companion.host.fuse.game import FuseGame
from companion.host.fuse.match import Dealer, FuseMatch
from companion.host.fuse.view import FuseView, Illustrated
from companion.host.table.house_rules import set_rule
from companion.host.table.readers import TOO_YOUNG, AnyoneTooYoung
from companion.words.deck import load_deck, playable_faces
from companion.words.puzzle import Face


class BombView(FuseView):
    card: str = ""
    die: str = ""
    rule: str = ""
    category: Illustrated | None = None  # in a mixed game
    children: tuple[str, ...] = ()  # who answer that instead

    def sketch(self, prompt: str = "") -> list[str]:
        return super().sketch(self.card and f"[ {' '.join(self.card)} ] {self.rule}")


class CardDealer(Dealer):
    def draw(self, match: FuseMatch) -> Card:
        deck = _deck(match.options)
        short_cards = [card for card in deck if len(card) == 2]  # which make up the time taken to announce a tie
        letters = match.draw_from("card", deck, soonest=short_cards if match.state.tied else ())
        face = match.stage.luck.pick("face", playable_faces(letters, match.stage.lexicon))
        return Card.turned_over(match, letters, face)

    def lines_to_prepare(self, match: FuseMatch) -> Sequence[str]:
        return [*map(lines.die, Face), *(lines.spelled(card, match.stage.lexicon) for card in _deck(match.options))]

    def ask_the_table(self, match: FuseMatch) -> Scene | None:
        return ReadingTheCard(match) if match.options.deck is Deck.PRINTED else None

    def suited(self, match: FuseMatch) -> Card:
        card = match.prompt
        assert isinstance(card, Card)
        return Card.turned_over(match, card.letters, card.face, card.topic)

    def background_actions(self, match: FuseMatch) -> list[Action]:
        def make_it_easier() -> None:
            match.stage.say(lines.ALREADY_EASY if match.options.deck is Deck.EASY else lines.NOW_EASY)
            set_rule(match.stage, "deck", Deck.EASY.value)

        def make_it_harder() -> None:
            match.stage.say(lines.ALREADY_HARD if match.options.deck is Deck.HARD else lines.NOW_HARDER)
            set_rule(match.stage, "deck", (Deck.NORMAL if match.options.deck is Deck.EASY else Deck.HARD).value)

        return [Action(lines.EASIER, make_it_easier), Action(lines.HARDER, make_it_harder)]

    def show(self, match: FuseMatch, view: FuseView) -> BombView:
        card = match.prompt if match.state.round else None
        if not isinstance(card, Card):
            return BombView(**vars(view))
        rule = lines.DIE_RULES[card.face]
        shown = BombView(**vars(view), card=card.letters, die=card.face.value, rule=rule)
        return replace(shown, category=card.topic.pictured(), children=tuple(card.children)) if card.topic else shown


class BombGame(FuseGame):
    def welcome_beginners(self, match: FuseMatch) -> None:
        super().welcome_beginners(match)
        if match.options.mixed or not all(map(match.reads, match.people)):
            match.stage.family.is_first_time(*TOO_YOUNG)  # they have answered without being asked
        elif not match.stage.family.has_had(*TOO_YOUNG):
            match.stage.push(AnyoneTooYoung(match.stage, match.people))


def _deck(options: Options) -> Sequence[str]:
    """The box's own cards are in order, easiest first."""
    cards = [card.letters for card in load_deck()]
    third = len(cards) // 3
    decks = {Deck.EASY: cards[:third], Deck.NORMAL: cards[third:-third], Deck.HARD: cards[-third:]}
    return (options.own_deck if options.deck is Deck.OWN else decks.get(options.deck)) or cards


HOUSE_RULES = tuple(rule for rule in ALL_RULES if rule != "categories")
PASS_THE_BOMB = BombGame("bomb", lines.GAME, lines.RULES, house_rules=HOUSE_RULES, dealer=CardDealer())
