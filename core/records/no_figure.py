"""A reading that declines to work a figure out from a table. It is not in the public interface."""

from core.records.evidence import Computation
from core.records.roles import Reading


class NoFigure(Reading):
    wanted: Computation
    """The column and rows that were asked for. Its error says why they give no figure."""
