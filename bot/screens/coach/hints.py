"""A hint, in words."""

from bot.engine.deal import SEATS
from bot.engine.moves import Kind
from bot.engine.view import View
from bot.model.coaching import Advice, Outlook
from bot.screens.coach.reasons import reason_in_words
from bot.text.formatter import Formatter

VISIBLE_TRICKS = 0.1


def hint_warning(t: Formatter) -> str:
    return t("If you take a hint, this deal earns no plus on the leaderboard, and this game no win. Still want one?")


def hint(t: Formatter, advice: Advice, view: View) -> str:
    advised = t("**Hint: {move}.**", move=t.move(advice.move))
    return " ".join(filter(None, [advised, reason_in_words(t, advice.reason), _figures(t, advice, view)]))


def in_ten(outlook: Outlook) -> int:
    return round(outlook.chance * 10)


def _figures(t: Formatter, advice: Advice, view: View) -> str | None:
    """The chance of the target where that tells the moves apart, and otherwise the tricks expected."""
    best, rival = advice.outlook, advice.other_outlook
    if advice.other is None or rival is None:
        return t("Your choices come to the same.") if view.has_a_choice else t("It is your only move.")
    facts = {"target": best.target, "chance": in_ten(best), "tricks": best.tricks, "other": t.move(advice.other)}
    facts |= {"other_target": rival.target, "other_chance": in_ten(rival), "other_tricks": rival.tricks}
    if view.turn and view.turn.kind is Kind.BID:
        return t(
            "Your likeliest target is then {target}, and your chance of a plus about {chance} in 10. "
            "With “{other}”, the target is likely {other_target}, and the chance {other_chance} in 10.",
            **facts,
        )
    alike = best.wants_tricks == rival.wants_tricks
    gains_tricks = alike and best.margin - rival.margin >= VISIBLE_TRICKS
    if not best.settled and in_ten(best) > in_ten(rival) and (view.in_pluses or not gains_tricks):
        return t(
            "Your chance of a plus is about {chance} in 10, against {other_chance} in 10 with “{other}”.",
            **facts,
        )
    if gains_tricks:
        return t("You can expect {tricks:.1f} tricks in all, against {other_tricks:.1f} with “{other}”.", **facts)
    names_again = view.rules.each_trump_once and (view.last_deal or 0) - view.deal_number >= len(SEATS)
    if advice.move.kind is Kind.TRUMP and names_again and rival.margin - best.margin >= 2 * VISIBLE_TRICKS:
        return t("That keeps your better contracts for later deals.")
    if best.settled or not 0 < in_ten(best) < 10:
        return None if advice.reason else t("It is a close choice.")
    return t("Your chance of a plus is about {chance} in 10.", **facts)
