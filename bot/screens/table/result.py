"""A finished deal's result, which is what its board and its panels end as."""

from dataclasses import replace

from bot.engine.deal import SEATS, Result, Seat
from bot.engine.ruleset import RuleSet, Unit
from bot.engine.view import View
from bot.model.scores import ScoreSheet
from bot.model.table import TableState
from bot.pictures.scenes import ResultScene
from bot.screens.screen import Part, Picture
from bot.screens.table import lines
from bot.screens.table.scenes import labels, scene_contract, scene_player, score_text
from bot.text.formatter import Formatter
from bot.text.markup import small
from bot.text.options import up_or_down


def outcome(t: Formatter, rules: RuleSet, result: Result, seat: Seat) -> str:
    """Says how a seat did in a deal: "target made" or "2 short", or "up 1" where the score is in tricks."""
    if rules.unit is Unit.TRICKS:
        return up_or_down(t, result.scores[seat])
    if result.pluses[seat]:
        # Translators: how a player did in a deal: they made their target, and so scored a plus. Also in a picture.
        return t("target made")
    # Translators: how a player did in a deal: they took this many tricks too few. Also in a picture.
    return t("{tricks} short", tricks=-result.contract.margin(seat, result.tricks[seat]))


def tricks_taken_by(t: Formatter, result: Result, seat: Seat) -> str:
    return lines.tricks_against(t, result.contract, seat, result.tricks[seat])


def deal_result(t: Formatter, view: View, state: TableState, number: int, sheet: ScoreSheet | None) -> list[Part]:
    """Returns the parts of a message that show one deal's result. `sheet` is given once the game is over."""
    title = lines.deal_title(t, state, number)
    if number > len(view.results):
        # Translators: {deal} is such as "Deal 2 of 6".
        return [t("**{deal}** was not finished, because the game was ended early.", deal=title)]
    result = view.results[number - 1]
    winners = sheet.winners if sheet and number == len(view.results) else ()
    picture = result_picture(t, view, state, number, winners)
    return [
        # Translators: in a heading, such as "Deal 2 · result · trump ♥".
        "**" + t.join([title, t("result"), t.trump(result.contract.trump)]) + "**",
        picture if t.pictures else picture.instead(),
        small(t("Last trick: {trick}", trick=t.trick(result.last_trick))),
    ]


def result_picture(t: Formatter, view: View, state: TableState, number: int, winners: tuple[Seat, ...] = ()) -> Picture:
    """Returns the picture of one deal's result, with the totals as they stood after it. `winners` are crowned."""
    result = view.results[number - 1]
    rules = view.rules
    so_far = view.results[:number]
    totals = state.carried.plus(tuple(sum(each.scores[seat] for each in so_far) for seat in SEATS))

    def in_text(t: Formatter) -> str:
        return "\n".join(
            # Translators: such as "Ann: 6/8, 2 short. Total: 3 pluses."
            t(
                "{name}: {tricks}, {outcome}. Total: {total}.",
                name=t.marked(seat),
                tricks=tricks_taken_by(t, result, seat),
                outcome=outcome(t, rules, result, seat),
                total=lines.total(t, rules, totals[seat]),
            )
            for seat in t.seats
        )

    spoken = t.aloud()
    players = tuple(
        replace(
            scene_player(spoken, state, seat),
            taken=result.tricks[seat],
            target=result.contract.targets[seat],
            score=score_text(rules, totals[seat]),
        )
        for seat in SEATS
    )
    outcomes = tuple(t.upper(outcome(t, rules, result, seat)) for seat in SEATS)
    title = lines.deal_title(t, state, number)
    scene = ResultScene(labels(t), title, players, scene_contract(t, result.contract), outcomes, winners)
    return Picture(scene, alt=in_text(spoken), instead=lambda: in_text(t))
