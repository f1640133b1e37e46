"""Dynamite, as the catalogue lists it: setting it up, and whose scene comes next."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from companion.english import dynamite as lines
from companion.english.common import SEAT_COLOURS
from companion.english.family import MAKE_A_TEAM
from companion.games.dynamite import FEWEST_PLAYERS, MOST_PLAYERS, SIDES, USUAL_TOWERS, Dynamite
from companion.games.options import Board, Options
from companion.host.dialogue.actions import Action, harmless
from companion.host.dialogue.questions import ask
from companion.host.dialogue.stage import Scene, Stage
from companion.host.dynamite.corrections import ask_what_is_wrong, ask_who_changes_tower
from companion.host.dynamite.match import DynamiteMatch
from companion.host.dynamite.teams import form_teams
from companion.host.dynamite.turns import BoxRolls, RobotRolls, TableRolls
from companion.host.table.match import Exits, GameKind
from companion.host.table.requests import between_turns
from companion.host.table.teams import ask_for_a_team
from companion.messages.records import DynamitePlay
from companion.messages.views import Place

MOST_IN_TEAMS = 12


class DynamiteGame(GameKind[DynamiteMatch]):
    @property
    def most_sides(self) -> int:
        return MOST_PLAYERS

    def seat_names(self, options: Options, count: int) -> Sequence[str]:
        towers = [options.colours[tower].title() for tower in USUAL_TOWERS[min(count, MOST_PLAYERS)]]
        return list(dict.fromkeys((*towers, *SEAT_COLOURS)))[:count]

    def set_up(self, stage: Stage, then: Callable[[Options], object]) -> None:
        def choose(board: Board) -> None:
            then(replace(stage.next_options, board=board))

        if stage.next_options.board is None:
            ask(stage, lines.WHO_ROLLS, [Action(lines.BOARDS[board], partial(choose, board)) for board in Board])
        else:
            then(stage.next_options)

    def new(
        self, stage: Stage, lobby: Exits, options: Options, players: Sequence[str], last: DynamiteMatch | None
    ) -> DynamiteMatch:
        board, colours = options.board or (last.board if last else Board.BOX_ROLLS), options.colours
        teams = form_teams(players, stage.teams, lambda player: stage.family.person(player).reads)
        favourites = {team[0]: stage.family.person(team[0]).colour or team[0] for team in teams}
        towers = _towers(favourites, colours, last.state if last else None)
        game = Dynamite.new(list(favourites), towers).with_teams(teams).clockwise()
        follows_the_towers = list(favourites.values()) == list(players)
        seating = () if follows_the_towers else tuple(players)
        return self.restore(stage, lobby, options, DynamitePlay(game, (), board, colours, seating))

    def restore(self, stage: Stage, lobby: Exits, options: Options, play: DynamitePlay) -> DynamiteMatch:
        return DynamiteMatch(self, stage, lobby, options, play)

    def next_turn(self, match: DynamiteMatch) -> Scene:
        if match.is_robot(match.state.roller.player):
            return RobotRolls(match)
        return TableRolls(match) if match.has_real_die else BoxRolls(match)

    def between_turns(self, match: DynamiteMatch) -> list[Action]:
        undo, *others = between_turns(match)
        actions = [
            undo,
            harmless(lines.WHERE_AM_I, lambda: match.stage.say(match.narrator.everyone(match.state))),
            harmless(lines.FIX_BOARD, partial(ask_what_is_wrong, match), place=Place.HAND),
            *others,
            harmless(lines.CHANGE_THE_LENGTH, partial(match.stage.say, lines.HAS_NO_LENGTH), in_menu=False),
        ]
        if not match.state.has_begun:
            actions.append(harmless(lines.CHANGE_TOWERS, partial(ask_who_changes_tower, match)))
            actions += [harmless(MAKE_A_TEAM, partial(ask_for_a_team, match.stage))] if len(match.people) > 2 else []
        return actions


def _towers(favourites: Mapping[str, str], colours: Sequence[str], last: Dynamite | None) -> list[int]:
    """Players keep their towers for a rematch, or else get their own colour's, or the usual one."""
    players = list(favourites)
    taken = {token.player: token.home for token in last.tokens if token.player in players} if last else {}
    for player, colour in favourites.items():
        if colour.lower() in colours and colours.index(colour.lower()) not in taken.values():
            taken.setdefault(player, colours.index(colour.lower()))
    in_order = dict.fromkeys((*USUAL_TOWERS[len(players)], *range(SIDES)))
    free = (tower for tower in in_order if tower not in taken.values())
    return [taken[player] if player in taken else next(free) for player in players]


DYNAMITE = DynamiteGame(
    "dynamite", lines.GAME, lines.RULES, range(FEWEST_PLAYERS, MOST_IN_TEAMS + 1), house_rules=("robot", "brief")
)
