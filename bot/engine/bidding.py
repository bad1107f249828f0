"""The auction for the kitty."""

from dataclasses import replace

from bot.engine.deal import TRICKS, Call, Turn, highest_bid, highest_bidder, left_of
from bot.engine.errors import Illegality, IllegalMove
from bot.engine.moves import Bid, Kind, Move
from bot.engine.ruleset import Deal, Phase, Step

LOWEST_BID = 8


class Bidding(Phase):
    """Each seat bids or passes once, starting on the dealer's left. The highest bidder is Sergeant Major."""

    step = Step.BID

    def turn(self, deal: Deal) -> Turn | None:
        bid_to_beat = highest_bid(deal.calls)
        lowest_allowed = LOWEST_BID if bid_to_beat is None else bid_to_beat + 1
        if len(deal.calls) == 3 or lowest_allowed > TRICKS:
            return None
        seat = left_of(deal.dealer, len(deal.calls) + 1)
        return Turn(seat, Kind.BID, bids=range(lowest_allowed, TRICKS + 1), may_pass=True)

    def apply(self, deal: Deal, turn: Turn, move: Move) -> Deal:
        bid = move.tricks if isinstance(move, Bid) else None
        if bid is not None and bid not in turn.bids:
            reason = Illegality.BID_TOO_HIGH if bid > turn.bids[-1] else Illegality.BID_TOO_LOW
            raise IllegalMove(reason, least=turn.bids[0], most=turn.bids[-1])
        return replace(deal, calls=(*deal.calls, Call(turn.seat, bid)))

    def close(self, deal: Deal) -> Deal:
        major = highest_bidder(deal.calls, deal.dealer)
        return replace(deal, contract=deal.rules.contract(major, bid=highest_bid(deal.calls)))
