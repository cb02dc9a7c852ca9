"""The engine's round, asking what `Blackjack-v1` asks: hit or stand, even at 21, and no more."""

from game.core.actions import Action
from game.core.hands import Ending, HandState
from game.core.totals import TWENTY_ONE
from game.play.round import Round

_CHOICES = (Action.HIT, Action.STAND)


def hit_or_stand(hand: HandState) -> tuple[Action, ...]:
    return _CHOICES if hand.total.points <= TWENTY_ONE else ()


class HitOrStandRound(Round):
    """Only for one spot, under rules with no peek."""

    def _opening_offers(self) -> tuple[tuple[int, Action], ...]:
        return ()

    def _continue_hand(self) -> None:
        self.facts = self.spots[0].hands[0].facts
        self.legal = hit_or_stand(self.facts.state)
        if not self.legal:
            super()._continue_hand()

    def _end_hand(self, ending: Ending) -> None:
        """A blackjack that stands is still a blackjack."""
        super()._end_hand(self.facts.ending)
