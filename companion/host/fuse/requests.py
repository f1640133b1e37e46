"""What the table may ask for in any game against the fuse."""

from functools import partial
from typing import Any

from companion.english import common
from companion.english import fuse as lines
from companion.host.dialogue.actions import Action, OpenAnswer, harmless
from companion.host.dialogue.questions import offer, player_choices
from companion.host.fuse.match import FuseMatch
from companion.host.table.house_rules import rule_actions
from companion.host.table.requests import restart
from companion.host.table.roster import Roster
from companion.messages import events
from companion.messages.views import Place
from companion.words.lexicon import MASK

SHORTER_GAMES = (1, 2, 3, 5)  # cards left
LONGER_GAMES = (1, 2, 3, 5)  # cards to add
MOST_BY_VOICE = 13  # of either


def between_rounds(match: FuseMatch) -> list[Action]:
    game = match.state
    return [
        Action(common.SHORTEN, partial(_ask_how_short, match), is_possible=game.shorten(1) is not game),
        Action(common.LENGTHEN, partial(_ask_how_long, match), is_possible=game.lengthen(1) is not game),
        Action(lines.LAST_ROUND, partial(_shorten, match, 1), in_menu=False),
    ]


def mid_round(match: FuseMatch) -> tuple[list[Action], OpenAnswer[Any]]:
    """While a round waits on a pause or a vote, a change of players or rules must wait too. The box says so."""

    def put_off(action: Action) -> Action:
        return harmless(action.intent, partial(match.stage.say, lines.AFTER_THIS_ROUND)).unexpected

    def put_off_change(change: Any) -> Action | None:
        action = changes.take(change)
        return action and put_off(action)

    roster = Roster.of(match)
    changes = roster.open_answer()
    actions = (
        *roster.actions(),
        *rule_actions(match.stage),
        *match.stage.standing_requests.menus(),
        *between_rounds(match),
    )
    return [*map(put_off, actions), restart(match).unexpected], OpenAnswer(changes.slot, put_off_change)


def background_actions(match: FuseMatch) -> list[Action]:
    cards_left = harmless(lines.CARDS_LEFT, lambda: match.stage.say(lines.to_go(match.state)))
    return [cards_left, harmless(lines.LAST_WORD, lambda: match.stage.say(_last_word(match)))]


def change_loser(match: FuseMatch) -> Action:
    def ask_who() -> None:
        if earlier:
            still_here = [player for player in earlier[-1].contenders if player in match.state.players]
            offer(match.stage, lines.WHO_HELD_IT, player_choices(still_here, match.change_loser))
        else:
            match.stage.say(lines.NO_LOSER_TO_CHANGE)

    earlier = match.before_the_last_bang()
    return Action(lines.CHANGE_LOSER, ask_who, place=Place.HAND, is_possible=bool(earlier))


def _last_word(match: FuseMatch) -> str:
    last = match.last_pass
    if match.state.round:
        last = match.round.latest or next(reversed(match.round.settled), None)
    if last is None:
        return lines.NO_WORD_YET
    if last.word is None:
        return lines.passed_by_button(last.speaker)
    shown = match.stage.lexicon.for_display(last.word)
    return lines.unrepeatable(last.speaker) if shown == MASK else lines.last_word(last.speaker, shown)


def _ask_how_short(match: FuseMatch) -> None:
    lengths = [left for left in range(1, MOST_BY_VOICE + 1) if match.state.shorten(left) is not match.state]
    choices = [Action(lines.cards_left(n), partial(_shorten, match, n), in_menu=n in SHORTER_GAMES) for n in lengths]
    if choices:
        offer(match.stage, lines.HOW_MANY_MORE, choices)
    else:
        match.stage.say(lines.CANNOT_SHORTEN)


def _ask_how_long(match: FuseMatch) -> None:
    def lengthen(more: int) -> None:
        match.move(match.state.lengthen(more))
        match.carry_on(events.Lengthened(match.state.cards), lines.to_go(match.state))

    extras = range(1, MOST_BY_VOICE + 1)
    choices = [Action(lines.cards_left(n), partial(lengthen, n), in_menu=n in LONGER_GAMES) for n in extras]
    if match.state.lengthen(1) is match.state:
        match.stage.say(lines.to_go(match.state))
    else:
        offer(match.stage, lines.HOW_MANY_EXTRA, choices)


def _shorten(match: FuseMatch, cards_left: int) -> None:
    shorter = match.state.shorten(cards_left)
    if shorter is match.state:
        match.stage.say(lines.CANNOT_SHORTEN)
    else:
        match.move(shorter)
        match.carry_on(events.Shortened(shorter.cards), lines.to_go(shorter) if cards_left > 1 else "")
