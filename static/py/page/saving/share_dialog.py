"""The dialog that makes a link and copies it."""

from functools import partial

from game.app.rules.rule_texts import rules_summary
from game.app.sharing import DIALOG, Sharing
from page.dom import listen, node
from page.shell import Handlers, Panel, Shell


class ShareDialog(Panel):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._sharing = self.app.use(Sharing)
        listen(node("share-link").element, "focus", lambda event: event.target.select())

    def requests(self) -> Handlers:
        return {"unfold-lesson": partial(setattr, node("share-lesson").element, "open")}

    def draw(self) -> None:
        if DIALOG not in self.app.screen.dialogs:
            return
        for name, text in self._sharing.typed.items():
            node(f"share-{name}").value(text)
        offer = self._sharing.offer
        node("share-has-lab").check(self._sharing.has_lab)
        node("share-lab-lines").text("\n".join(offer.lab_lines))
        node("share-rules").text(rules_summary(self._sharing.rules))
        node("share-hand").show(self._sharing.has_hand)
        counter = self._sharing.counter
        node("share-counter").text(f"the counter “{counter.name}”, " if counter else "")
        node("share-fault").text(offer.fault)
        node("share-copy").enable(offer.address)
        node("share-link").value(offer.address)
        node("share-status").text(offer.status)
