"""Asking the critic while the checker works, so that a run waits for one call in place of two.

The critic is shown the draft as it will be if the checker removes nothing. Its reply goes into
the journal, where reflection finds it. If the draft does change, so does the request, and
reflection asks again: a guess can waste a call, but cannot alter the result.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from core.budget import MOST_RECHECK_CALLS, Meter
from core.graph.context import Context
from core.graph.gaps import list_gaps
from core.graph.nodes.reflection import ask_critic
from core.graph.nodes.verification import verification
from core.graph.state import State, Update
from core.records.roles import ClaimToCheck, Verdict
from core.replay import place_in_run

# The more claims there are, the surer it is that one of them is removed.
_MOST_CLAIMS = 8
# The extra call must take none from the rechecks. They get half of what research has left, so they
# need twice their cap, and the rest is for the calls that come before them or are kept back.
_FEWEST_CALLS_LEFT = 3 * MOST_RECHECK_CALLS


def verification_beside_critic(state: State, context: Context) -> Update:
    if not context.looks_ahead or not _can_spare_a_call(context.meter):
        return verification(state, context)
    # A plain thread has no place in the run, and so can take the one that reflection will have.
    with ThreadPoolExecutor(1) as thread:
        asked = thread.submit(_ask_critic_early, state, context)
        update = verification(state, context)
    asked.result()
    return update


def _can_spare_a_call(meter: Meter) -> bool:
    # Unlike the run's settings, the meter knows of a cap that was set after the run was asked.
    if meter.limits_tokens_or_dollars:
        return False
    return meter.model_calls_left("answering") >= _FEWEST_CALLS_LEFT


def _ask_critic_early(state: State, context: Context) -> None:
    assumed: list[ClaimToCheck] = []

    def trust(claims: list[ClaimToCheck]) -> list[Verdict]:
        assumed.extend(claims)
        return [Verdict(supported=True, reason="")] * len(claims)

    roles = replace(context.roles, checker=trust, filler=lambda request: {})
    trusting = replace(context, roles=roles, journal=None)
    hoped = state.changed(verification(state, trusting))
    if 0 < len(assumed) <= _MOST_CLAIMS:
        with place_in_run(context.journal, hoped.place):
            ask_critic(hoped, context, list_gaps(hoped, hoped.checked))
