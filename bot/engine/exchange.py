"""The exchange of cards between seats that were up and down in the last deal, and the showing of kitty cards."""

from dataclasses import dataclass, replace

from bot.engine.cards import Cards, Suit, in_order, of_suit, without
from bot.engine.deal import SEATS, BySeat, Trade, Turn
from bot.engine.errors import Illegality, IllegalMove
from bot.engine.moves import Give, Kind, Move
from bot.engine.phases import take_out
from bot.engine.ruleset import Deal, Phase, Step


def trades_owed(scores: BySeat, targets: BySeat) -> tuple[Trade, ...]:
    """Returns a trade for each pair of seats with one up and one down. Higher new targets trade first."""
    seats = sorted(SEATS, key=lambda seat: -targets[seat])
    return tuple(
        Trade(giver, receiver, min(scores[giver], -scores[receiver]))
        for giver in seats
        for receiver in seats
        if scores[giver] > 0 > scores[receiver]
    )


def returned_for(gifts: Cards, hand: Cards) -> Cards:
    """Returns what the receiver hands back: for each gift, the highest card of its suit, gifts included."""
    held = in_order(hand + gifts)
    return tuple(card for suit in Suit for card in of_suit(held, suit)[: len(of_suit(gifts, suit))])


def shown_for(returned: Cards, kitty: Cards) -> Cards:
    """Returns the kitty cards that would have gone back to the giver, had the receiver already held them."""
    return tuple(card for card in kitty if any(card.rank > back.rank for back in of_suit(returned, card.suit)))


def givable(hand: Cards, trump: Suit | None) -> Cards:
    """Returns the cards that may be given in a trade: all but the trumps."""
    return tuple(card for card in hand if card.suit is not trump)


class OwingTrades(Phase):
    """Works out which trades are owed from the last deal's scores."""

    def close(self, deal: Deal) -> Deal:
        if not deal.rules.exchange:
            return deal
        return replace(deal, trades=trades_owed(deal.last_scores, deal.settled.targets))


class LapsingWithoutTrump(Phase):
    """Cancels the trades if the deal is played without a trump suit."""

    def close(self, deal: Deal) -> Deal:
        return deal if deal.settled.trump_suit else replace(deal, trades=())


@dataclass(frozen=True)
class Exchanging(Phase):
    """Asks each giver for a packet of cards, and makes the receivers' returns for them."""

    optional: bool = False  # a packet may then be smaller than is owed, or be declined

    def turn(self, deal: Deal) -> Turn | None:
        for trade in deal.trades:
            if not trade.gave:
                return Turn(trade.giver, Kind.GIVE, trade.size, trade.receiver, may_pass=self.optional)
        return None

    def apply(self, deal: Deal, turn: Turn, move: Move) -> Deal:
        place = next(place for place, trade in enumerate(deal.trades) if not trade.gave)
        trade = deal.trades[place]
        earlier, later = deal.trades[:place], deal.trades[place + 1 :]
        if isinstance(move, Give):
            hands = deal.hands_with(turn.seat, take_out(deal.hands[turn.seat], move.cards, turn))
            if trumps := without(move.cards, givable(move.cards, deal.settled.trump_suit)):
                raise IllegalMove(Illegality.TRUMP_GIVEN, card=trumps[0])
            given = trade._replace(size=len(move.cards), gave=in_order(move.cards))
            deal = replace(deal, hands=hands, trades=(*earlier, given, *later))
        else:
            deal = replace(deal, trades=earlier + later, declined=(*deal.declined, trade))
        if later and later[0].giver == turn.seat:
            return deal  # a seat that gives to both others chooses both packets before anything comes back
        return _make_returns(deal)


def _make_returns(deal: Deal) -> Deal:
    """Completes each trade whose packet has been given: the receiver takes it, and hands cards back."""
    hands, trades = list(deal.hands), list(deal.trades)
    for place, trade in enumerate(trades):
        if trade.gave and not trade.got:
            got = returned_for(trade.gave, hands[trade.receiver])
            hands[trade.receiver] = in_order(without(hands[trade.receiver] + trade.gave, got))
            hands[trade.giver] = in_order(hands[trade.giver] + got)
            trades[place] = trade._replace(got=got)
    return replace(deal, hands=tuple(hands), trades=tuple(trades))


class Showing(Phase):
    """A Sergeant Major who received a packet shows its giver any kitty card that beats one that was handed back."""

    step = Step.SHOW

    def close(self, deal: Deal) -> Deal:
        trades = tuple(
            trade._replace(shown=shown_for(trade.got, deal.kitty)) if trade.receiver == deal.settled.major else trade
            for trade in deal.trades
        )
        return replace(deal, trades=trades)
