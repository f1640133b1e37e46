"""A vote on a challenged word: one ballot a phone."""

from collections.abc import Collection

OPEN_FOR = 6.0  # seconds after the first ballot, since a television never votes


class Poll:
    def __init__(self) -> None:
        self.ballots: dict[str, bool] = {}  # a phone may change its mind

    @property
    def tally(self) -> dict[str, int]:
        stands = sum(self.ballots.values())
        return {"stands": stands, "fails": len(self.ballots) - stands}

    @property
    def stands(self) -> bool:
        return self.tally["stands"] >= self.tally["fails"]

    def is_settled(self, phones: Collection[str]) -> bool:
        """Whether the phones that have not voted could no longer change the result."""
        waiting, lead = len(set(phones) - self.ballots.keys()), self.tally["stands"] - self.tally["fails"]
        return lead >= waiting or lead + waiting < 0
