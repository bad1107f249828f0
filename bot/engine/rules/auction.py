"""`auction`: bid for the kitty; first to five pluses."""

from dataclasses import replace

from bot.engine.deal import TRICKS, BySeat, Call, Deal, Seat, Turn, left_of
from bot.engine.errors import IllegalMove
from bot.engine.moves import Bid, Kind, Move
from bot.engine.phases import Discarding, NamingTrump, PlayingTricks, TakingKitty
from bot.engine.ruleset import Phase, RuleSet

LOWEST_BID = 8
TOP_BID = TRICKS
PLUSES_TO_WIN = 5


def legal_bids(calls: tuple[Call, ...]) -> range:
    return range(max((call.bid + 1 for call in calls if call.bid), default=LOWEST_BID), TOP_BID + 1)


def highest_bidder(calls: tuple[Call, ...], dealer: Seat) -> Seat:
    """Each bid tops the one before. If all pass, the dealer's left is forced."""
    return next((call.seat for call in reversed(calls) if call.bid), left_of(dealer))


class Bidding(Phase):
    def turn(self, deal: Deal) -> Turn | None:
        if len(deal.calls) == 3 or not legal_bids(deal.calls):
            return None
        return Turn(left_of(deal.dealer, len(deal.calls) + 1), Kind.BID)

    def apply(self, deal: Deal, turn: Turn, move: Move) -> Deal:
        bid = move.tricks if isinstance(move, Bid) else None
        bids = legal_bids(deal.calls)
        if bid is not None and bid not in bids:
            raise IllegalMove(f"The top bid is {TOP_BID}." if bid > TOP_BID else f"Bid at least {bids[0]}, or pass.")
        return replace(deal, calls=(*deal.calls, Call(turn.seat, bid)))

    def close(self, deal: Deal) -> Deal:
        return replace(deal, major=highest_bidder(deal.calls, deal.dealer))


def _score(tricks: int, target: int) -> int:
    return int(tricks >= target)


def _winners(totals: BySeat, tricks: BySeat) -> tuple[Seat, ...]:
    top = max(totals)
    return (totals.index(top),) if top >= PLUSES_TO_WIN and totals.count(top) == 1 else ()


AUCTION = RuleSet(
    id="auction",
    phases=(Bidding(), TakingKitty(), Discarding(), NamingTrump(), PlayingTricks()),
    score=_score,
    winners=_winners,
    unit="pluses",
    goal="first to five pluses",
)
