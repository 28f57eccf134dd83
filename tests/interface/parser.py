"""The command's real parser, taken apart."""

from research_agent import cli


def commands():
    """Each command's parser, by its name."""
    [group] = cli._parser()._subparsers._group_actions
    return group.choices
