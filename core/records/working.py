"""A calculation's working, short enough to read. A column can put thousands of numbers in it."""

import re

_LISTED = r"(?:, ?-?[\d.]+)"
_LONG_LIST = re.compile(rf"({_LISTED}{{3}}){_LISTED}{{10,}}(?=[)\]])")


def in_brief(expression: str) -> str:
    """With each long list of numbers cut to its first few."""
    return _LONG_LIST.sub(lambda run: f"{run[1]} and {run[0].count(',') - 3:,} more", expression)
