"""The side bets that the next deal places. It is a first panel, so none is ever placed unseen."""

from game.core.side_bets import SIDE_BETS
from page.dom import node
from page.shell import Panel


class SideBetsStrip(Panel):
    def draw(self) -> None:
        is_on = self.app.play.has_side_bets
        node("side-placed").show(is_on and self.app.play.can_deal)
        # The settings bring the panel that works out the edges.
        self.shell.late.follow_switch("seating", is_on)
        if not is_on:
            return
        from game.app.side_bets.choices import SideBetChoices  # noqa: PLC0415

        choices = self.app.use(SideBetChoices)
        node("side-placed").html("".join(_markup(*each) for each in enumerate(SIDE_BETS)))
        for place, (name, choice) in enumerate(choices.bets.items()):
            node(f"side-placed-{place}").show(choice.is_on)
            node(f"side-placed-{place}-stake").text(choices.stake_text(name))


def _markup(place: int, name: str) -> str:
    at = f"side-placed-{place}"
    return (
        f'<li id="{at}">{SIDE_BETS[name].title} <b id="{at}-stake"></b> '
        f'<span id="{at}-edge"></span></li>'
    )
