"""The exchange in words, as its giver, its receiver and everyone else may know it."""

from bot.engine.cards import without
from bot.engine.deal import Trade
from bot.engine.view import View
from bot.text.formatter import Formatter


def trades_so_far(view: View) -> list[Trade]:
    """Returns the trades to show: those that are complete, and any whose given cards the reader can already see."""
    return [each for place, each in enumerate(view.trades) if each.gave or place < view.trades_made]


def trade_lines(t: Formatter, view: View) -> list[str]:
    """Returns a line for each trade so far, and then for each that its giver passed up."""
    lines = [trade_line(t, trade) for trade in trades_so_far(view)]
    for declined in view.declined:
        giver, receiver = t.name(declined.giver), t.name(declined.receiver)
        if declined.giver == t.seat:
            lines.append(t("You gave {name} no cards.", name=receiver))
        elif declined.receiver == t.seat:
            lines.append(t("{name} chose to give you no cards.", name=giver))
        else:
            lines.append(t("{giver} chose to give {receiver} no cards.", giver=giver, receiver=receiver))
    return lines


def trade_line(t: Formatter, trade: Trade) -> str:
    """Describes one trade to the reader. Someone who cannot see its cards is told only how many there were."""
    if t.seat == trade.giver:
        return " ".join(_sentences_for_giver(t, trade))
    if t.seat == trade.receiver:
        return " ".join(_sentences_for_receiver(t, trade))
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


def _sentences_for_giver(t: Formatter, trade: Trade) -> list[str]:
    name = t.name(trade.receiver)
    kept = without(trade.gave, trade.got)  # by the receiver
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


def _sentences_for_receiver(t: Formatter, trade: Trade) -> list[str]:
    name = t.name(trade.giver)
    kept = without(trade.gave, trade.got)
    lines = []
    if kept:
        lost = t.cards(without(trade.got, trade.gave))
        lines.append(t("You lost {lost} to {name}, and got {cards}.", lost=lost, name=name, cards=t.cards(kept)))
    if returned := without(trade.gave, kept):
        lines.append(t("You had nothing higher, so {cards} went back to {name}.", name=name, cards=t.cards(returned)))
    if trade.shown:
        lines.append(t("You showed {name} {cards} from the kitty.", name=name, cards=t.cards(trade.shown)))
    return lines
