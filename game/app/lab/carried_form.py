"""The Lab's settings as a link carries them. They never hold code, nor a key of one browser."""

from dataclasses import replace

from game.app.chart_choices import chart_titles, fixed_charts
from game.app.lab.choices import MINE, STOCK_TITLES, SetupChoice, rules_choices
from game.app.lab.lab_form import LETTERS, Form
from game.app.saving.my_counters import MyCounters
from game.app.saving.shelf import CHARTS
from game.app.state import State
from game.app.table.bet_box import cents_in
from game.core.codec import Data, dump, load
from game.core.errors import InputError
from game.core.money import format_money
from game.core.wording import listed

MAX_FIELD = 30
_AMOUNTS = {
    "base_bet": "a base bet of {}",
    "bankroll": "a bankroll of {}",
    "stop_win": "a stop {} ahead",
    "stop_loss": "a stop {} behind",
}


def write_carried(form: Form, state: State) -> Data:
    """Raises `InputError` for settings that could not be run, here or by whoever opens the link."""
    if not form.unknown_bests(state):
        form.plan(state, is_draft=True)
    carried = form.copy()
    carried.setups = [_with_counter(_without_unused_chart(choice), state) for choice in form.setups]
    for letter, choice in zip(LETTERS, carried.setups, strict=False):
        _check(letter, choice, state)
    return dict(dump(carried))


def adopted(form: Form, state: State) -> Form:
    """A copy that names a link's counter by its key, wherever My counters has the same one."""
    own, shelf = form.copy(), state.use(MyCounters)
    for place, choice in enumerate(form.setups):
        if choice.carried and (key := shelf.key_of(choice.carried)):
            own.setups[place] = replace(choice, counter=key, carried=None)
    return own


def read_carried(data: Data) -> Form:
    form = load(Form, data)
    if any(len(text) > MAX_FIELD for text in form.fields.values()):
        raise InputError(f"a setting is over {MAX_FIELD} characters long")
    form.is_experiment = True
    return form


def check_carried(data: Data, state: State) -> Form:
    """Like `read_carried`, for a link that anyone may have made."""
    form = read_carried(data)
    for letter, choice in zip(LETTERS, form.setups, strict=False):
        _check(letter, choice, state)
    return form


def describe(form: Form, state: State) -> list[str]:
    """A line for each set-up, and one for the size of the run."""
    fields = form.fields
    if fields["mode"] == "sessions":
        size, keys = (
            f"{fields['sessions']} sessions of {fields['session_rounds']} rounds",
            [*_AMOUNTS],
        )
    else:
        size, keys = f"{fields['rounds']} rounds", ["base_bet"]
    given = [_AMOUNTS[key].format(_money_text(fields[key])) for key in keys if fields[key]]
    given += [f"seed {fields['seed']}"] if fields["seed"] else []
    titles = ((*choice.titles(state), choice.company(state)) for choice in form.setups)
    lines = [" · ".join(filter(None, each)) for each in titles]
    return [*lines, f"{size}, with {listed(given, 'and')}" if given else size]


def _money_text(typed: str) -> str:
    cents = cents_in(typed)
    return typed if cents is None else format_money(cents)


def _without_unused_chart(choice: SetupChoice) -> SetupChoice:
    """Drops the other players' chart if there are no other players."""
    return choice if choice.others else replace(choice, others_chart=SetupChoice().others_chart)


def _with_counter(choice: SetupChoice, state: State) -> SetupChoice:
    """Whoever opens the link has other counters, so any but a stock one travels whole."""
    if not choice.counts:
        return replace(choice, counter=MINE, carried=None)
    if choice.counter in STOCK_TITLES and not choice.carried:
        return choice
    named = choice.named_counter(state)
    stock = (replace(choice, counter=key, carried=None) for key in STOCK_TITLES)
    same = (each for each in stock if each.named_counter(state) == named)
    return next(same, replace(choice, counter=MINE, carried=named))


def _check(letter: str, choice: SetupChoice, state: State) -> None:
    if choice.runs_code:
        raise InputError(f"Set-up {letter} plays Python code, which a link never carries.")
    if any(map(CHARTS.owns, (choice.chart, choice.rules, choice.others_chart))):
        raise InputError(
            f"Set-up {letter} uses one of My charts, which stay in this browser. "
            "Open that chart, and choose “On screen” in the Lab."
        )
    has_charts = choice.chart in chart_titles(state) and choice.others_chart in fixed_charts(state)
    if not (has_charts and choice.rules in rules_choices(state)):
        raise InputError(f"Set-up {letter} names a chart or rules that this Upcard lacks.")
    if choice.counter not in {MINE, *STOCK_TITLES}:
        raise InputError(f"Set-up {letter} names a counter that this Upcard lacks.")
