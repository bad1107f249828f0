"""A hint, in words."""

from bot.engine.deal import SEATS
from bot.engine.moves import Kind
from bot.engine.view import View
from bot.model.coaching import Advice, Outlook
from bot.screens.table.reasons import reason_in_words
from bot.text.formatter import Formatter

VISIBLE_TRICKS = 0.1  # the least difference that shows, since tricks are written to one decimal place


def hint_warning(t: Formatter) -> str:
    return t("If you take a hint, this deal earns no plus on the leaderboard, and this game no win. Still want one?")


def hint(t: Formatter, advice: Advice, view: View) -> str:
    """Writes a hint: the move, the reason for it, and how it compares with another."""
    advised = t("**Hint: {move}.**", move=t.move(advice.move))
    return " ".join(filter(None, [advised, reason_in_words(t, advice.reason), _comparison(t, advice, view)]))


def chance_in_ten(outlook: Outlook) -> int:
    """Returns the chance of making the target, as a whole number out of ten."""
    return round(outlook.chance * 10)


def _comparison(t: Formatter, advice: Advice, view: View) -> str | None:
    """Compares the advised move with another, in figures.

    It gives the chance of making the target where that tells the two apart, and otherwise the tricks expected.
    """
    best, rival = advice.outlook, advice.other_outlook
    if advice.other is None or rival is None:
        return t("Your choices come to the same.") if view.has_a_choice else t("It is your only move.")
    facts = {
        "target": best.target,
        "chance": chance_in_ten(best),
        "tricks": best.tricks,
        "other": t.move(advice.other),
        "other_target": rival.target,
        "other_chance": chance_in_ten(rival),
        "other_tricks": rival.tricks,
    }
    if view.turn and view.turn.kind is Kind.BID:
        return t(
            "Your likeliest target is then {target}, and your chance of a plus about {chance} in 10. "
            "With “{other}”, the target is likely {other_target}, and the chance {other_chance} in 10.",
            **facts,
        )

    same_aim = best.wants_tricks == rival.wants_tricks  # tricks under misère cannot be compared with others
    gains_tricks = same_aim and best.margin - rival.margin >= VISIBLE_TRICKS
    gains_chance = not best.settled and chance_in_ten(best) > chance_in_ten(rival)
    if gains_chance and (view.in_pluses or not gains_tricks):
        return t(
            "Your chance of a plus is about {chance} in 10, against {other_chance} in 10 with “{other}”.",
            **facts,
        )
    if gains_tricks:
        return t("You can expect {tricks:.1f} tricks in all, against {other_tricks:.1f} with “{other}”.", **facts)

    deals_to_come = (view.last_deal or 0) - view.deal_number
    will_name_another = view.rules.each_trump_once and deals_to_come >= len(SEATS)
    worse_in_this_deal = rival.margin - best.margin >= 2 * VISIBLE_TRICKS
    if advice.move.kind is Kind.TRUMP and will_name_another and worse_in_this_deal:
        return t("That keeps your better contracts for later deals.")

    target_in_doubt = not best.settled and 0 < chance_in_ten(best) < 10
    if target_in_doubt:
        return t("Your chance of a plus is about {chance} in 10.", **facts)
    return None if advice.reason else t("It is a close choice.")
