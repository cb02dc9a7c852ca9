"""A kernel of every construct. Each `case_` function takes two ints, or two floats."""

from game.wasm import subset
from game.wasm.subset import floats, inline, int8s, int32s, int64s, rotate_left, shift_right, wrap

SIZE = 8
HALF = 0.5
ON = True
small = int8s(SIZE)
medium = int32s(SIZE)
large = int64s(SIZE)
reals = floats(SIZE)
trail = int64s(1)
ARRAYS = (small, medium, large, reals, trail)


def note(value: int) -> int:
    """Leaves the order of its calls in `trail`."""
    trail[0] = wrap(trail[0] * 31 + value + 1)
    return value


@inline
def first_factor(number: int, limit: int) -> int:
    number = max(number, -number)
    for factor in range(2, limit):
        if number % factor == 0:
            return factor
    return 0


@inline
def difference(a: int, b: int) -> int:
    return a - first_factor(b, 9)


def factorial(n: int) -> int:
    return n * factorial(n - 1) if n > 0 else 1


def choose(flag: bool, a: float, b: int) -> float:
    return a if flag else b


def case_arithmetic(a: int, b: int) -> int:
    return -a + b * (a - SIZE * 2 + (1 << 4)) + (a & b) - (a | 64) * (b ^ -65) + ON


def case_floor_division(a: int, b: int) -> int:
    return a // b if b else a // -3


def case_modulo(a: int, b: int) -> int:
    return a % b if b else a % -3


def case_true_division(a: int, b: int) -> float:
    return a / b if b else float(a) * HALF


def case_floats(a: float, b: float) -> float:
    return -a * b + (a - 1) / (b * b + HALF) + int(a) + min(a, b) - max(b, 2)


def case_float_comparisons(a: float, b: float) -> int:
    return (a < b) + 2 * (a <= b) + 4 * (a > b) + 8 * (a >= b) + 16 * (a == b) + 32 * (a != b)


def case_comparisons(a: int, b: int) -> int:
    return (a < b) + 2 * (a <= b) + 4 * (a > b) + 8 * (a >= b) + 16 * (a == b) + 32 * (a != b)


def case_truth(a: float, b: float) -> bool:
    return (not a or a < b) and not (b and a > 1)


def case_wrapping(a: int, b: int) -> None:
    large[0] = wrap(a * 0x5851F42D4C957F2D + b)
    large[1] = shift_right(large[0], b % 63 + 1)
    large[2] = rotate_left(large[0], a % 63 + 1)
    large[3] = subset.wrap(large[0] - 0x7FFFFFFFFFFFFFFF)


def case_shifts(a: int, b: int) -> None:
    large[0] = wrap(a << b % 130)
    large[1] = a >> b % 130
    large[2] = wrap(a << 63) >> 7


def case_arrays(a: int, b: int) -> float:
    small[a % SIZE] = b % 256 - 128
    medium[b % SIZE] = a * 1000
    medium[a % SIZE] -= small[b % SIZE]
    reals[a % SIZE] += b
    return reals[b % SIZE] + medium[SIZE - 1] + small[0]


def case_branches(a: int, b: int) -> int:
    if a > 5:
        if b < 0:
            return 1
        b += 7
    elif a:
        b *= 2
    else:
        return -b
    return b


def case_ranges(a: int, b: int) -> int:
    total = 0
    step = -1
    stop = b % 20
    for step in range(a % 20, stop, 3):
        stop -= 1
        total += step
    for down in range(a % 20, b % 20 - 9, -2):
        down *= 2  # noqa: PLW2901
        total -= down
    for _ in range(b % 7 - 3):
        total *= 3
    return total * 100 + step


def case_break_and_continue(a: int, b: int) -> int:
    total = 0
    count = a % 12
    while count:
        count -= 1
        if count % 3 == 0:
            continue
        for inner in range(9):
            if inner == b % 5:
                continue
            if inner > count:
                break
            total += inner
        if total > 60:
            break
    return total * 100 + count


def case_short_loops(a: int, b: int) -> int:
    """These are written out pass by pass."""
    total = 0
    for outer in range(4):
        if outer == a % 6:
            continue
        for inner in range(3):
            if inner > b % 4:
                break
            total = total * 3 + outer + inner
        if total % 11 == 7:
            return -total
        if total % 5 == 4:
            break
    return total * 10 + outer


def case_constants_added_to_an_index(a: int, b: int) -> int:
    at = a % 4
    for step in range(5):
        small[at + step] = step - b % 7
        large[at + step] += small[at + 1] + step
    total = 0
    for step in range(3):
        step += b % 2  # noqa: PLW2901
        total += large[at + step]
    return total + step


def case_calls(a: int, b: int) -> float:
    inlined = a + difference(difference(a, b), first_factor(a, 5)) - b
    return choose(a < b, inlined, factorial(b % 10))


def case_short_circuits(a: int, b: int) -> bool:
    if (note(a % 2) and note(b % 3)) or note(a % 5):
        note(9)
    while note(b % 4) and a < 0:
        b += 1
    return note(a) < b <= note(7) or note(b) > 0


def case_evaluation_order(a: int, b: int) -> None:
    large[note(a % SIZE)] = note(b)
    large[note(b % SIZE)] += note(a)
    trail[0] ^= note(3)
    medium[0] = min(note(1), note(2)) - difference(note(a), note(b)) // note(4)
    medium[1] = note(5) if note(a % 2) else note(6)
    for _ in range(note(1), note(3)):
        note(7)


def case_two_floats(a: int, b: int) -> float:
    reals[a % SIZE] = b / 7
    at = b % (SIZE - 3)
    both = 1.5j if a < b else 0j
    both += HALF * subset.read_two(reals, note(at))
    subset.write_two(reals, note(at) + 2, both + note(a % 3) / 9 * subset.read_two(reals, 6))
    return reals[at + 2] - reals[at + 3]


def echo(value: int) -> int:
    return value * 2
