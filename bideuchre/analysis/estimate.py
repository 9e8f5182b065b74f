"""`Estimate`: a measured figure, and how sure it is."""

from math import sqrt

from attrs import frozen

from bideuchre.basics.mixins import FieldsToDict

_Z = 1.96  # For 95% confidence.
# Student's t for 95% confidence, with 1 to 6 degrees of freedom.
_T_FOR_FEW = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469)


@frozen(kw_only=True)
class Estimate(FieldsToDict):
    """A measured figure, with its 95% confidence interval.

    Attributes:
        value: The figure as measured.
        low: The lower end of the interval.
        high: The upper end of the interval.

    Examples:
        >>> from bideuchre import simulate
        >>> made = simulate("ontario", games=3).made
        >>> made.low <= made.value <= made.high
        True
    """

    value: float
    low: float
    high: float


def share(hits: int, tries: int) -> Estimate | None:
    """A proportion with its Wilson score interval, which stays sound for rare events."""
    if not tries:
        return None
    value, centre = hits / tries, (hits + _Z**2 / 2) / (tries + _Z**2)
    reach = _Z * sqrt(hits * (1 - value) + _Z**2 / 4) / (tries + _Z**2)
    low, high = max(centre - reach, 0.0), min(centre + reach, 1.0)
    return Estimate(value=value, low=min(low, value), high=max(high, value))


def mean_of(total: int, squares: int, count: int, *, per: int = 1) -> Estimate | None:
    """A mean with its Student's t interval, from the sums of the values and of their squares.

    The result is divided by `per`. It is None for fewer than two values.
    """
    if count < 2:
        return None
    mean = total / count
    reach = student_t(count - 1) * sqrt((count * squares - total**2) / (count - 1)) / count
    return Estimate(value=mean / per, low=(mean - reach) / per, high=(mean + reach) / per)


def student_t(freedom: int) -> float:
    """The two-sided 95% point of Student's t. Beyond the table, Fisher's series is within 0.002."""
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[freedom - 1]
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return sum(term * (1 / freedom) ** power for power, term in enumerate(terms))
