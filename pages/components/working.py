"""A progress bar for work that is done while the visitor waits."""

import time

import streamlit as st

from pages.components.templating import show

_SECONDS_BETWEEN_DRAWS = 0.25


class ProgressBar:
    def __init__(self) -> None:
        self._place = st.empty()
        self._next_draw = 0.0

    def draw(self, share: float | None, text: str) -> None:
        """May be called thousands of times. With no share, the bar only shows that work goes on."""
        if time.monotonic() >= self._next_draw:
            self._next_draw = time.monotonic() + _SECONDS_BETWEEN_DRAWS
            with self._place:
                show("working", text=text, share=share)

    def clear(self) -> None:
        self._place.empty()
