"""Numbers, money and times as people write them. What is unknown is never shown as zero."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import streamlit as st


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def dollars(usd: float | None) -> str:
    if usd is None:
        return "Unknown"
    if 0 < usd < 0.0001:
        return "Under $0.0001"
    return f"${usd:.4f}" if 0 < usd < 0.1 else f"${usd:,.2f}"


def duration(seconds: float) -> str:
    if 0 < seconds < 1:
        return "under 1 s"
    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def score(value: float | None) -> str:
    return "Not scored" if value is None else f"{value:.2f}"


def percent(share: float | None) -> str:
    return "None to check" if share is None else f"{share:.0%}"


def moment(when: datetime) -> str:
    """In the visitor's time zone."""
    local = when.astimezone(_visitor_zone())
    return f"{local.day} {local:%b %Y, %H:%M}"


def _visitor_zone() -> tzinfo:
    try:
        return ZoneInfo(st.context.timezone or "UTC")
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC
