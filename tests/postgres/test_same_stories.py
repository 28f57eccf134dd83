"""What holds on SQLite holds on PostgreSQL: the same tests, on this folder's database."""

# ruff: noqa: F401
from tests.evaluation.conftest import command, hang, model, search, start_command, workspace
from tests.evaluation.test_compare import test_a_comparison_exports_as_a_page_and_as_rows
from tests.evaluation.test_experiments import (
    test_a_blind_vote_joins_the_verdict_and_identical_answers_need_none,
    test_deleting_a_run_takes_its_pair_and_votes_and_leaves_the_experiment_whole,
    test_in_the_background_it_lets_a_question_pass_and_can_be_stopped_and_resumed,
    test_the_total_limit_is_never_passed_and_harms_no_result,
)
from tests.evaluation.test_history_search import (
    past,
    test_a_page_is_a_slice_but_its_count_is_of_all,
    test_an_experiments_runs_are_one_entry_that_opens,
    test_pages_follow_one_another_with_an_experiment_among_the_runs,
    test_runs_are_found_by_words_in_any_script_and_by_filters,
    test_totals_count_a_shared_round_once_and_an_unknown_price_apart,
)
