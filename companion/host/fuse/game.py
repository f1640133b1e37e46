"""A game against the fuse, as the catalogue lists it, and the wait between its rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.english import common, house_rules
from companion.english import fuse as lines
from companion.english.family import OFFER_A_FAIR_CONTEST
from companion.english.patterns import fixed_lines
from companion.games.bomb import CARDS, FEWEST_PLAYERS, MOST_PLAYERS, Bomb
from companion.games.options import Options
from companion.host.dialogue.actions import Action, Status
from companion.host.dialogue.questions import ask_yes_or_no
from companion.host.dialogue.stage import Scene, Stage
from companion.host.fuse import requests
from companion.host.fuse.match import Dealer, FuseMatch
from companion.host.fuse.round import start_round
from companion.host.table.house_rules import set_rule
from companion.host.table.match import Exits, GameKind
from companion.host.table.offers import Offer
from companion.host.table.requests import between_turns
from companion.host.table.scene import GameScene
from companion.messages.effects import Prepare
from companion.messages.records import FusePlay

PATIENCE = 30  # seconds between rounds before a reminder


@dataclass(frozen=True, kw_only=True)
class FuseGame(GameKind[FuseMatch]):
    dealer: Dealer
    usual_cards: int = CARDS
    player_counts: range = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    house_rules: tuple[str, ...] = ("cards", "lives", "shortest_turn", "child", "fair", "robot", "strictness", "brief")

    def new(self, stage: Stage, lobby: Exits, options: Options, players: Sequence[str], last: object) -> FuseMatch:
        options = replace(options, cards=options.cards or self.usual_cards)
        play = FusePlay(Bomb.new(players, options.cards, options.lives), (), (), (), options.no_derivatives)
        return self.restore(stage, lobby, options, play)

    def restore(self, stage: Stage, lobby: Exits, options: Options, play: FusePlay) -> FuseMatch:
        return FuseMatch(self, stage, lobby, options, play, self.dealer)

    def next_turn(self, match: FuseMatch) -> Scene:
        return BetweenRounds(match)

    def between_turns(self, match: FuseMatch) -> list[Action]:
        return between_turns(match, requests.between_rounds(match))

    def corrections(self, match: FuseMatch) -> list[Action]:
        return [*super().corrections(match), requests.change_loser(match)]

    def background_actions(self, match: FuseMatch) -> list[Action]:
        return [*requests.background_actions(match), *self.dealer.background_actions(match)]

    def welcome_beginners(self, match: FuseMatch) -> None:
        def practise() -> None:
            match.stage.say(lines.NOBODY_LOSES)
            start_round(match, self.dealer.draw(match), is_practice=True)

        if offer := match.lesson_if_new("introduction", lines.PRACTISE):
            ask_yes_or_no(match.stage, offer, practise, also_yes=lines.PRACTICE, also_no=common.WE_KNOW)

    def offer_to_even_the_odds(self, match: FuseMatch) -> None:
        """It is offered once for each person who keeps losing, and they are not named."""

        def turn_it_on() -> None:
            set_rule(stage, "fair", "on")
            stage.say(house_rules.now(house_rules.RULES["fair"], house_rules.ON))

        stage, family = match.stage, match.stage.family
        if match.options.fair or len(match.people) < FEWEST_PLAYERS:
            return
        losers = filter(family.history.keeps_losing, (family.person(name).id for name in match.people))
        lessons = [("fair", loser) for loser in losers]
        if not all(family.has_had(*lesson) for lesson in lessons):
            stage.push(Offer(stage, OFFER_A_FAIR_CONTEST, lessons, turn_it_on))


class BetweenRounds(GameScene[FuseMatch]):
    def status(self) -> Status:
        reminder = f"{lines.starts(self.match.state.starter)} {lines.HOW_TO_START}"
        return Status(lines.BETWEEN_HELP, reminder, PATIENCE, press_label=lines.NEXT_ROUND.label)

    def actions(self, at: float) -> list[Action]:
        return [Action(lines.NEXT_ROUND, self._deal, in_menu=False), *super().actions(at)]

    def enter(self) -> None:
        stage, match, game = self.stage, self.match, self.match.state
        follows_a_bang = game.losers and stage.speech.is_speaking
        is_plain = follows_a_bang or (not game.losers and stage.family.history.last_finished)  # what comes next
        ready = match.lesson_if_new("start", lines.HOW_TO_START) or ("" if is_plain else stage.vary(lines.READY))
        how_to_pause = match.lesson_if_new("pause", common.HOW_TO_PAUSE) if game.losers else ""
        stage.say(lines.milestone(game), *self._who_plays(), how_to_pause, ready)
        stage.do(Prepare(self._lines_for_the_round()))
        stage.guard.wants_button = True

    def press(self, at: float) -> None:
        self._deal()

    def _who_plays(self) -> list[str]:
        """Only what the last bang has not made plain: the loser starts, unless they are out."""
        game = self.match.state
        if game.tied and len(game.losers) == game.cards:
            return [lines.tie_break(game), self.match.lesson_if_new("tie-break", lines.HOW_TO_BREAK_A_TIE)]
        return [] if game.losers[-1:] == (game.starter,) else [lines.starts(game.starter)]

    def _deal(self) -> None:
        match = self.match
        if scene := match.dealer.ask_the_table(match):
            self.stage.go(scene, match)
        else:
            start_round(match, match.dealer.draw(match))

    def _lines_for_the_round(self) -> tuple[str, ...]:
        """So that none waits for the synthesiser. The most urgent come first."""
        match, game, players = self.match, self.match.state, self.match.state.contenders
        losses = (line.format(player) for player in players for line in lines.loses(game, game.lose(player)))
        by_name = (line(player) for line in (lines.has_the_bomb, lines.back_to) for player in players)
        return (
            *map(lines.holder, players),
            *match.dealer.lines_to_prepare(match),
            *losses,
            *fixed_lines(lines),
            *by_name,
            match.standing(),
            lines.to_go(game),
        )
