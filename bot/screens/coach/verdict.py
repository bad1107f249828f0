"""The coach's verdict on a player's deal: their accuracy, and each mistake with its reason and its cost."""

from bot.engine.deal import SEATS
from bot.engine.moves import Kind
from bot.engine.ruleset import RuleSet, Unit
from bot.model.coaching import DealReview, Mistake, Verdict
from bot.screens.controls import Verb, control
from bot.screens.screen import Button, Part
from bot.screens.table.hints import chance_in_ten
from bot.screens.table.reasons import reason_in_words
from bot.text.formatter import Formatter
from bot.text.markup import small

A_WHOLE_TRICK = 2 / 3  # from here up a cost is told in whole tricks; less is nearer to one trick in two deals


def verdict_parts(t: Formatter, review: DealReview, verdict: Verdict) -> list[Part]:
    if verdict.accuracy is None:
        return [t("The computer made your choices in this deal, so there is nothing of yours to judge.")]
    parts: list[Part] = ["\n" + t("**Your accuracy: {accuracy:.0%}**", accuracy=verdict.accuracy)]
    parts.append(small(t("How much you kept of what was at stake, judged on what you could know.")))
    if verdict.left_to_others:
        all_told = verdict.choices + verdict.left_to_others
        parts.append(t("Choices that you made yourself: {own} of {total}.", own=verdict.choices, total=all_told))
    if verdict.deserves_praise and not review.state.hinted:  # which moves followed a hint is not stored
        parts.append(t("**Well played.** No decision of yours was clearly a mistake."))
    elif not verdict.mistakes and not verdict.had_enough_at_stake:
        parts.append(t("Little depended on your choices in this deal."))
    elif not verdict.mistakes:
        parts.append(t("None of your decisions stands out as a big mistake."))
    if verdict.mistakes:
        parts.append("\n" + t("**Your costliest decisions**"))
    for mistake in verdict.mistakes:
        again = Button(t("Try it again"), control(Verb.RETRY, review.state.id, mistake.move_number - 1))
        parts += [_mistake_heading(t, review, mistake), mistake_in_words(t, mistake, review.deal.rules), (again,)]
    return parts


def mistake_in_words(t: Formatter, mistake: Mistake, rules: RuleSet) -> str:
    """Says what the better move was, why, and what the mistake cost."""
    better = t("Better: **{move}**.", move=t.move(mistake.better))
    return " ".join(filter(None, [better, _reason(t, mistake), cost_in_words(t, mistake, rules)]))


def cost_in_words(t: Formatter, mistake: Mistake, rules: RuleSet) -> str:
    """Says what a mistake cost: in the chance of a plus, and also in tricks where the score is in tricks."""
    before, after = mistake.before, mistake.after
    chance_fell = None
    if chance_in_ten(before) > chance_in_ten(after):
        chance_fell = t(
            "Your chance of a plus fell from {before} in 10 to {after} in 10.",
            before=chance_in_ten(before),
            after=chance_in_ten(after),
        )
    if rules.unit is Unit.PLUSES:
        return chance_fell or t(
            "Your chance of a plus fell from {before:.0%} to {after:.0%}.", before=before.chance, after=after.chance
        )
    if mistake.cost >= A_WHOLE_TRICK:
        lost = t.plural(
            "Your move cost about {count} trick.", "Your move cost about {count} tricks.", round(mistake.cost)
        )
    else:
        lost = t.plural(
            "On average, your move costs one trick in {count} deal.",
            "On average, your move costs one trick in {count} deals.",
            round(1 / mistake.cost),
        )
    return f"{lost} {chance_fell}" if chance_fell else lost


def _reason(t: Formatter, mistake: Mistake) -> str | None:
    """Says why the better move is better, and whether it leads to a different target."""
    before, after = mistake.before, mistake.after
    targets = None
    if before.target != after.target and before.wants_tricks == after.wants_tricks:
        targets = t(
            "Your likeliest target is then {target}, and not {other}.", target=before.target, other=after.target
        )
    return " ".join(filter(None, [reason_in_words(t, mistake.reason), targets]))


def _mistake_heading(t: Formatter, review: DealReview, mistake: Mistake) -> str:
    """Returns the line that says when a mistake was made, and what the move was."""
    if mistake.made.kind is not Kind.PLAY:
        return t("**Before play**, your move was: {move}.", move=t.move(mistake.made))
    earlier = review.deal.moves[: mistake.move_number - review.moves_before - 1]
    trick = sum(move.kind is Kind.PLAY for move in earlier) // len(SEATS) + 1
    return t("**Trick {number}**, your move was: {move}.", number=trick, move=t.move(mistake.made))
