"""`Estimate`: a measured figure, and how sure it is."""

from math import sqrt
from typing import Any

from attrs import frozen

from bideuchre.basics.values import fields_to_json_data

_Z = 1.96  # For 95% confidence.
_T_FOR_FEW = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469)


@frozen(kw_only=True)
class Estimate:
    """A measured `value`, and its 95% confidence interval from `low` to `high`."""

    value: float
    low: float
    high: float

    def to_dict(self) -> dict[str, Any]:
        """The estimate as plain JSON data."""
        return fields_to_json_data(self)


def share(hits: int, tries: int) -> Estimate | None:
    """Wilson's interval, which stays sound for rare events."""
    if not tries:
        return None
    value, centre = hits / tries, (hits + _Z**2 / 2) / (tries + _Z**2)
    reach = _Z * sqrt(hits * (1 - value) + _Z**2 / 4) / (tries + _Z**2)
    low, high = max(centre - reach, 0.0), min(centre + reach, 1.0)
    return Estimate(value=value, low=min(low, value), high=max(high, value))


def mean_of(total: int, squares: int, count: int, *, per: int = 1) -> Estimate | None:
    """Student's interval, from the sum of some values and of their squares, divided by `per`."""
    if count < 2:
        return None
    mean = total / count
    reach = student_t(count - 1) * sqrt((count * squares - total**2) / (count - 1)) / count
    return Estimate(value=mean / per, low=(mean - reach) / per, high=(mean + reach) / per)


def student_t(freedom: int) -> float:
    """How many standard errors hold 95%. Past the first few, Fisher's series is right to 0.002."""
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[freedom - 1]
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return sum(term * (1 / freedom) ** power for power, term in enumerate(terms))
