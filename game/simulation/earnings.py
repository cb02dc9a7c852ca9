"""Results by count with the luck of the draw taken out: the same means, with far less noise."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import fsum
from typing import Annotated, Any

from game.core.codec import Via

PARTS = 10_000
"""Of one spot's ante. The sums are in these."""

_NETS = Via(Any, lambda sums: list(sums.items()), lambda pairs: Counter(dict(pairs)))
_PRODUCTS = Via(
    Any,
    lambda sums: [(*counts, product) for counts, product in sums.items()],
    lambda rows: Counter({(count, lower): product for count, lower, product in rows}),
)


@dataclass(slots=True)
class Earnings:
    """Sums over shoes, of what a flat bet earned in one shoe at each count."""

    nets: Annotated[Counter[int], _NETS] = field(default_factory=Counter)
    products: Annotated[Counter[tuple[int, int]], _PRODUCTS] = field(default_factory=Counter)
    """For each count with itself, and with each lower one."""

    def __bool__(self) -> bool:
        return bool(self.products)

    def merge(self, other: "Earnings") -> None:
        self.nets.update(other.nets)
        self.products.update(other.products)

    def squares(self, bets: Mapping[int, float]) -> float:
        """The sum of the squares of what each shoe earned, with a bet at each of these counts."""
        total = fsum(
            bets[count] * bets[lower] * product * (1 if count == lower else 2)
            for (count, lower), product in self.products.items()
            if count in bets and lower in bets
        )
        return max(total, 0) / PARTS**2
