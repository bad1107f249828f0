"""A second try at a finished deal."""

from bot.model.practice import Retry
from bot.screens.buttons import review_button
from bot.screens.coach.practice_ids import retry_key
from bot.screens.coach.verdict import mistake_in_words
from bot.screens.controls import Verb, control
from bot.screens.screen import Button, Screen, plain
from bot.screens.table.hints import hint
from bot.screens.table.panel import table_parts
from bot.screens.table.prompts import prompt_for
from bot.screens.table.result import deal_result
from bot.text.formatter import Formatter
from bot.text.markup import small


def retry_panel(t: Formatter, retry: Retry) -> Screen:
    """Returns the panel of a second try or, once the deal is over, its result beside that of the real game."""
    view, state = retry.view, retry.state
    assert view.seat is not None
    t = t.at_table(state.players, view.seat)
    note = _note(t, retry)
    footer = small(t("A second try. It counts for nothing."))
    start_over = []
    if retry.moves:
        moves_before_retry = view.move_count - len(retry.moves)
        start_over.append(Button(t("Start over"), control(Verb.RETRY, state.id, moves_before_retry, "over")))

    if not view.turn:
        comparison = t(
            "**Tricks this time: {now}. In the game: {then}.**",
            now=view.results[-1].tricks[view.seat],
            then=retry.original.tricks[view.seat],
        )
        result = deal_result(t, view, state, view.deal_number, None)
        return plain(*result, note, comparison, footer, (*start_over, review_button(t, state.id, view.deal_number)))

    key = retry_key(state.id, retry.moves)
    picked = retry.extras.picked
    prompt = prompt_for(t, view, key, picked)
    parts = table_parts(t, view, state, picked, prompt, prompt.ask, note, footer)
    return plain(*parts, *prompt.controls, (Button(t("Hint"), control(Verb.HINT, key, view.move_count)), *start_over))


def _note(t: Formatter, retry: Retry) -> str | None:
    """Returns the quoted line with a hint, or with the coach's opinion of the move that was tried."""
    if retry.extras.advice:
        return "> " + hint(t, retry.extras.advice, retry.view)
    if retry.mistake:
        return "> " + t("**That was costly too.**") + " " + mistake_in_words(t, retry.mistake, retry.view.rules)
    return "> " + t("**That was a sound move.**") if retry.sound else None
