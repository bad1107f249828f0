"""A hint, in words."""

from bot.engine.moves import Kind
from bot.engine.view import View
from bot.model.coaching import Advice
from bot.model.table import TableState
from bot.text.formatter import Formatter


def hint_warning(t: Formatter, state: TableState) -> str:
    if state.voided:
        return t("This game is void. With a hint, it would earn no plus or win even if restored. Still want one?")
    return t("A hint forfeits this game's pluses and its win, and its deals still count as played. Still want one?")


def hint(t: Formatter, advice: Advice, view: View) -> str:
    return t("**Hint: {move}.** {reason}", move=t.move(advice.move), reason=_reason(t, advice, view))


def _reason(t: Formatter, advice: Advice, view: View) -> str:
    """The chance of the target where that tells the moves apart, and otherwise the tricks expected."""
    if advice.other is None or advice.other_chance is None or advice.other_tricks is None:
        only = len(view.legal_cards) == 1 and advice.move.kind is Kind.PLAY
        return t("It is your only move.") if only else t("Your choices come to the same.")
    best, rival = round(advice.chance * 10), round(advice.other_chance * 10)
    facts = {
        "target": t("target") if advice.move.kind is Kind.BID else advice.target,
        "tricks": f"{advice.tricks:.1f}",
        "other": t.move(advice.other),
    }
    if best > rival and view.in_pluses:
        return t.plural(
            "That makes your {target} in about {count} deal of 10; if you {other}, in {rival}.",
            "That makes your {target} in about {count} deals of 10; if you {other}, in {rival}.",
            best,
            rival=rival,
            **facts,
        )
    if (advice.tricks - advice.other_tricks) * (1 if advice.wants_tricks else -1) >= 0.1:
        instead = f"{advice.other_tricks:.1f}"
        if advice.wants_tricks:
            return t("That takes about {tricks} tricks in all; if you {other}, {instead}.", instead=instead, **facts)
        return t("That holds you to about {tricks} tricks in all; if you {other}, {instead}.", instead=instead, **facts)
    if not advice.wants_tricks:
        return t("That takes about {tricks} tricks in all, with a limit of {target}. It is a close choice.", **facts)
    return t.plural(
        "That takes about {tricks} tricks in all, and makes your {target} in about {count} deal of 10. "
        "It is a close choice.",
        "That takes about {tricks} tricks in all, and makes your {target} in about {count} deals of 10. "
        "It is a close choice.",
        best,
        **facts,
    )
