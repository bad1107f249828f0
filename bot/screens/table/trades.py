"""The exchange in words, as its giver, its receiver and everyone else may know it."""

from bot.engine.cards import without
from bot.engine.deal import Trade
from bot.engine.view import View
from bot.text.formatter import Formatter


def trades_so_far(view: View) -> list[Trade]:
    return [each for place, each in enumerate(view.trades) if each.gave or place < view.trades_made]


def trade_lines(t: Formatter, view: View) -> list[str]:
    declined = [
        t("You gave {name} no cards.", name=t.name(each.receiver))
        if each.giver == t.seat
        else t("{name} chose to give you no cards.", name=t.name(each.giver))
        if each.receiver == t.seat
        else t("{giver} chose to give {receiver} no cards.", giver=t.name(each.giver), receiver=t.name(each.receiver))
        for each in view.declined
    ]
    return [*(trade_line(t, each) for each in trades_so_far(view)), *declined]


def trade_line(t: Formatter, trade: Trade) -> str:
    if t.seat in (trade.giver, trade.receiver):
        return " ".join(_given(t, trade) if t.seat == trade.giver else _received(t, trade))
    pair = {"giver": t.name(trade.giver), "receiver": t.name(trade.receiver)}
    if not trade.gave:
        return t.plural(
            "{giver} traded {count} card with {receiver}.",
            "{giver} traded {count} cards with {receiver}.",
            trade.size,
            **pair,
        )
    line = t(
        "{giver} gave {receiver} {gave}, and got back {got}.", gave=t.cards(trade.gave), got=t.cards(trade.got), **pair
    )
    shown = t("{receiver} showed {cards} from the kitty.", cards=t.cards(trade.shown), **pair)
    return f"{line} {shown}" if trade.shown else line


def _given(t: Formatter, trade: Trade) -> list[str]:
    name, kept = t.name(trade.receiver), without(trade.gave, trade.got)
    if not trade.got:
        return [t("You set aside {cards} for {name}.", cards=t.cards(trade.gave), name=name)]
    lines = []
    if kept:
        won = t.cards(without(trade.got, trade.gave))
        lines.append(t("You gave {name} {cards} and got {got}.", name=name, cards=t.cards(kept), got=won))
    if returned := without(trade.gave, kept):
        lines.append(t("{name} had nothing higher, and gave back your {cards}.", name=name, cards=t.cards(returned)))
    if trade.shown:
        lines.append(t("{name} showed you {cards} from the kitty.", name=name, cards=t.cards(trade.shown)))
    return lines


def _received(t: Formatter, trade: Trade) -> list[str]:
    name, kept, lines = t.name(trade.giver), without(trade.gave, trade.got), []
    if kept:
        lost = t.cards(without(trade.got, trade.gave))
        lines.append(t("You lost {lost} to {name}, and got {cards}.", lost=lost, name=name, cards=t.cards(kept)))
    if returned := without(trade.gave, kept):
        lines.append(t("You had nothing higher, so {cards} went back to {name}.", name=name, cards=t.cards(returned)))
    if trade.shown:
        lines.append(t("You showed {name} {cards} from the kitty.", name=name, cards=t.cards(trade.shown)))
    return lines
