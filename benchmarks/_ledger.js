// Keeps its own account of the bankroll from what the felt shows, and compares after every draw.
(() => {
  if (location.href === "about:blank") return; // A new tab has no storage.
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const USUAL_CENTS = 100_000;
  const start = { cents: USUAL_CENTS, round: 0, settled: 0, arcs: 0, sides: 0, fresh: [], marks: [], faults: [] };
  const ledger = (window.ledger = JSON.parse(sessionStorage.getItem("ledger")) ?? start);
  let command = null;

  function cents({ textContent }) {
    const [, sign, dollars = "0", rest = "0"] = /(−?)\p{Sc}([\d,]+)(?:\.(\d\d))?/u.exec(textContent) ?? [];
    return (sign ? -1 : 1) * (100 * dollars.replaceAll(",", "") + Number(rest));
  }

  // Each of the user's hands or spots shows its bets, and then its result.
  function shown() {
    if (one("#felt[data-arc-due]")) return null;
    if (!one("#felt[data-arc]")) {
      const amounts = all("#hands .wager, #insurance").map(cents);
      return { over: Boolean(one("#hands .result")), amounts };
    }
    const over = Boolean(one("#spots .verdict i"));
    const own = all('#spots .spot[data-who="you"]:has(.pile:not([hidden]))');
    if (over && own.length === 1) {
      // One spot's result is the round's, which gives way to the offer of a new bankroll.
      const result = one("#outcome").textContent ? one("#outcome") : one("#history b");
      return { over, amounts: [cents(result) * (/lose/.test(result.textContent) ? -1 : 1)] };
    }
    const parts = over ? ".net" : ".circle, .extras > span:not(.sum)";
    return { over, amounts: own.flatMap((spot) => [...spot.querySelectorAll(parts)].map(cents)) };
  }

  function check() {
    if (!document.documentElement?.dataset.ready || !one("#replay-bar").hidden || !shown()) return;
    // A casino practice hides the history, and with it the round's number.
    const latest = Number(one("#history [data-command=replay]")?.value ?? 0);
    const round = one("[data-practice]") ? null : latest;
    const { over, amounts } = shown();
    const sum = amounts.reduce((total, amount) => total + amount, 0);
    const held = cents(one("#bankroll")) + (over ? 0 : sum);
    const isUnnumbered = round === null || ledger.round === null;
    const agrees = (book) => (isUnnumbered || book.round === round) && book.cents === held;
    if (agrees(ledger) && ledger.round === round) return;

    const allowed = [{ round: ledger.round, cents: ledger.cents }];
    if (over) allowed.push({ round: ledger.round + 1, cents: ledger.cents + sum, played: true });
    if (command === "start-again") {
      const usual = Math.max(USUAL_CENTS, 100 * cents(one("#limits")));
      allowed.push(...[usual, ...ledger.fresh].map((amount) => ({ round: 0, cents: amount })));
    }
    if (command === "restore" || command === "library-undo") allowed.push(...ledger.marks);
    const step = allowed.find(agrees);
    if (step?.played) {
      ledger.settled += 1;
      ledger.arcs += Boolean(one("#felt[data-arc]"));
      ledger.sides += /21\+3|Pairs|Ladies/.test(all("#spots:not([hidden]) .extras").map((each) => each.textContent));
    }
    if (!step) {
      const expected = `the ledger has ${ledger.cents} after round ${ledger.round}`;
      ledger.faults.push(`the table has ${held} cents after round ${round}; ${expected}; last click: ${command}`);
    }
    Object.assign(ledger, { round, cents: held });
    keep();
  }

  const keep = () => sessionStorage.setItem("ledger", JSON.stringify(ledger));
  function note({ target }) {
    command = target.closest("[data-command]")?.dataset.command;
    // A restored backup, or its undoing, may go back only to where the ledger stood then.
    if (command === "backup" || command === "restore") {
      ledger.marks.push({ round: ledger.round, cents: ledger.cents });
      keep();
    }
  }
  function noteBankroll({ target }) {
    if (target.id !== "bankroll-form") return;
    command = "start-again";
    ledger.fresh.push(Math.round(100 * one("#new-bankroll").value.replace(/[\p{Sc},]/gu, "")));
    keep();
  }
  addEventListener("click", note, true);
  addEventListener("submit", noteBankroll, true);
  const changes = { subtree: true, childList: true, characterData: true, attributes: true };
  new MutationObserver(check).observe(document, changes);
})();
