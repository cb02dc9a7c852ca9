"""The money for a night, and a picture of how a hundred such nights end."""

from game.app.learn import guide_texts as texts
from game.app.learn.guide import CasinoGuide
from game.app.learn.notes import BETS, HOURS
from game.core.money import CENTS, format_money
from game.core.wording import plural
from page.dom import node, options
from page.shell import Panel, Shell


class NightPanel(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._guide = self.app.use(CasinoGuide)
        node("casino-hours").html(options((str(each), plural(each, "hour")) for each in HOURS))

    def draw(self) -> None:
        notes, night, is_shown = self._guide.notes, self._guide.night, self._guide.view == "money"
        node("casino-asking").show(is_shown)
        node("casino-headline").flag("aria-busy", is_shown and night.is_busy)
        if not is_shown:
            return
        node("casino-bet").html(options((str(each), format_money(each * CENTS)) for each in BETS))
        node("casino-bet").value(str(notes.dollars))
        node("casino-hours").value(str(notes.hours))
        node("casino-brought").value(notes.money)
        node("casino-brought").flag("aria-invalid", night.problem)
        node("casino-problem").text(night.problem)
        node("casino-basis").text(texts.night_note(self._guide))
        node("casino-nights").flag("aria-busy", night.is_busy)
        node("casino-nights").attribute("data-empty", bool(night.problem or not night.forecast))
        if forecast := night.forecast:
            groups = texts.hundred_nights(forecast)
            dots = (f'<i class="{kind}"></i>' * count for kind, count, _ in groups)
            node("casino-dots").html("".join(dots))
            keys = (
                f'<li><i class="{kind}"></i><span>{words}</span></li>' for kind, _, words in groups
            )
            node("casino-key").html("".join(keys))
            rows = texts.endings(forecast, notes.stake).items()
            node("casino-endings").html("".join(f"<dt>{a}</dt><dd>{b}</dd>" for a, b in rows))
