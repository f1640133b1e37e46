"""Questions about the real board, for when it knows something that the box does not."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING

from companion.games.dynamite import SIDE_LENGTH, SIDES, Dynamite, slots_of
from companion.host import phrases
from companion.host.lines import dynamite as lines
from companion.host.questions import Choice, ask_who, never_mind, yes_or_no
from companion.host.stage import Action, Stage

if TYPE_CHECKING:
    from companion.host.dynamite.match import DynamiteMatch


def naming_sides(match: DynamiteMatch, chosen: Callable[[int], object]) -> list[Action]:
    return [
        Action(match.narrator.side(side), (*phrases.side(colour), *phrases.side_blew(colour)), partial(chosen, side))
        for side, colour in enumerate(match.colours)
    ]


def ask_which_pieces(stage: Stage, text: str, slots: Sequence[int], then: Callable[[Collection[int]], object]) -> None:
    """By voice, name them all at once. By button, answer yes or no for each."""

    def one_by_one(left: Sequence[int], standing: Sequence[int]) -> None:
        if not left:
            then(standing)
            return
        yes, no = partial(one_by_one, left[1:], [*standing, left[0]]), partial(one_by_one, left[1:], standing)
        stage.push(yes_or_no(stage, lines.is_piece_in(left[0]), yes, no, more=[never_mind()]))

    if not slots:
        then(())
        return
    named = [
        Action(lines.holes(group), phrases.pieces([lines.hole(slot) for slot in group]), partial(then, group))
        for size in range(1, len(slots) + 1)
        for group in combinations(slots, size)
    ]
    some = partial(then, slots) if len(slots) == 1 else partial(one_by_one, slots, ())
    none = partial(then, ())
    stage.push(yes_or_no(stage, text, some, none, also_no=phrases.NONE_STAYED, more=[*named, never_mind()]))


def ask_what_is_wrong(match: DynamiteMatch) -> None:
    stage, game = match.stage, match.game

    def fix_side(side: int) -> None:
        ask_which_pieces(
            stage, lines.ANY_PIECES_THERE, slots_of(side), lambda kept: match.correct(game.set_side(side, kept))
        )

    def fix_token(player: str) -> None:
        _ask_which_tower(match, lines.last_tower(player), partial(fix_steps, player))

    def fix_steps(player: str, tower: int) -> None:
        def place(steps: int) -> None:
            match.correct(game.place(player, tower, steps))

        on_tower = Action(
            match.narrator.tower(tower),
            (*phrases.ON_THE_TOWER, *phrases.tower(match.colours[tower])),
            partial(place, 0),
        )
        on_pieces = [Action(lines.piece(n), phrases.pieces([n]), partial(place, n)) for n in range(1, SIDE_LENGTH)]
        _choose(stage, lines.tower_or_piece(player), [on_tower, *on_pieces])

    def fix_turn(player: str) -> None:
        match.correct(game.give_turn(player))

    ask_side = partial(_choose, stage, lines.WHICH_SIDE, naming_sides(match, fix_side))
    ask_token = partial(ask_who, stage, lines.WHO_IS_MISPLACED, game.players, fix_token)
    ask_turn = partial(ask_who, stage, lines.WHOSE_TURN, game.players, fix_turn)
    faults = [
        Action(lines.FIX_SIDE, phrases.FIX_SIDE, ask_side),
        Action(lines.FIX_TOKEN, phrases.FIX_TOKEN, ask_token),
        Action(lines.FIX_TURN, phrases.FIX_TURN, ask_turn),
    ]
    _choose(stage, lines.WHAT_IS_WRONG, faults)


def ask_who_changes_tower(match: DynamiteMatch) -> None:
    """Before the first roll. Whoever had that tower swaps, and seats named by colour take the new colour."""
    game = match.game

    def change(player: str, tower: int) -> None:
        swap = {game.token(player).home: tower, tower: game.token(player).home}
        towers = [swap.get(token.home, token.home) for token in game.tokens]
        names = [
            match.colours[new].title() if token.player.lower() == match.colours[token.home] else token.player
            for token, new in zip(game.tokens, towers, strict=True)
        ]
        match.correct(Dynamite.new(names if len(set(names)) == len(names) else game.players, towers))

    def ask_where(player: str) -> None:
        _ask_which_tower(match, lines.WHICH_TOWER, partial(change, player))

    ask_who(match.stage, lines.WHO_MOVES_HOUSE, game.players, ask_where)


def _ask_which_tower(match: DynamiteMatch, text: str, chosen: Callable[[int], object]) -> None:
    towers = [
        Action(match.narrator.tower(n), phrases.tower(match.colours[n]), partial(chosen, n)) for n in range(SIDES)
    ]
    _choose(match.stage, text, towers)


def _choose(stage: Stage, text: str, choices: Sequence[Action]) -> None:
    stage.push(Choice(stage, text, [*choices, never_mind()]))
