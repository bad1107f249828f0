"""A game: its rules, and the state that its moves lead to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from bot.engine.cards import DECK, in_order
from bot.engine.deal import SEATS, TRICKS, BySeat, Result, Seat, Trick, Turn, hands_in, left_of, tricks_taken
from bot.engine.errors import Illegality, IllegalMove
from bot.engine.moves import Move, NewDeal, Pass, Play, Trump
from bot.engine.ruleset import Deal, RuleSet, leaders


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable game. Start with `Game(rules, first_dealer, deal_limit)`; `after(move)` returns the next state."""

    rules: RuleSet
    first_dealer: Seat
    deal_limit: int | None = None
    deal: Deal | None = None  # in progress
    turn: Turn | None = None  # None when the cards must be dealt, or the game is over
    deals: tuple[Deal, ...] = ()  # finished
    results: tuple[Result, ...] = ()
    totals: BySeat = (0, 0, 0)
    finished: bool = False
    winners: tuple[Seat, ...] = ()
    move_count: int = 0

    @property
    def moves(self) -> Iterator[Move]:
        for deal in (*self.deals, self.deal) if self.deal else self.deals:
            yield from deal.moves

    @property
    def automatic_move(self) -> Move | None:
        """The move that nobody need be asked for: a card of the last trick, or the only trump left to name."""
        if self.deal is None or self.turn is None:
            return None
        if len(self.deal.tricks) == TRICKS - 1:
            return Play(self.deal.hands[self.turn.seat][0])
        return Trump(self.turn.trumps[0]) if len(self.turn.trumps) == 1 else None

    def after(self, move: Move) -> Self:
        """Returns the game once `move` is made by whoever is to act. Raises `IllegalMove`."""
        if self.finished:
            raise IllegalMove(Illegality.GAME_OVER)
        if self.deal is None or self.turn is None:
            return self._advance(self._new_deal(move))
        is_allowed_pass = self.turn.may_pass and isinstance(move, Pass)
        if move.kind is not self.turn.kind and not is_allowed_pass:
            raise IllegalMove(Illegality[f"{self.turn.kind.name}_DUE"])
        deal = self.rules.phases[self.deal.phase].apply(self.deal, self.turn, move)
        return self._advance(replace(deal, moves=(*deal.moves, move)))

    def decisions(self, deal_index: int) -> Iterator[tuple[Self, Move]]:
        """Yields each move of a finished deal after its shuffle, with the game as it stood just before."""
        earlier = self.results[:deal_index]
        shuffle, *moves = self.deals[deal_index].moves
        game = type(self)(
            self.rules,
            self.first_dealer,
            self.deal_limit,
            deals=self.deals[:deal_index],
            results=earlier,
            totals=tuple(sum(result.scores[seat] for result in earlier) for seat in SEATS),
            move_count=sum(len(deal.moves) for deal in self.deals[:deal_index]),
        ).after(shuffle)
        for move in moves:
            yield game, move
            game = game.after(move)

    def _new_deal(self, move: Move) -> Deal:
        if not isinstance(move, NewDeal):
            raise IllegalMove(Illegality.DEAL_DUE)
        if len(move.cards) != len(DECK):
            raise IllegalMove(Illegality.DECK_SIZE, count=len(DECK), given=len(move.cards))
        if missing := in_order(set(DECK) - set(move.cards)):
            twice = next(card for card in move.cards if move.cards.count(card) > 1)
            raise IllegalMove(Illegality.DEALT_TWICE, card=twice, missing=missing[0])
        dealer = left_of(self.first_dealer, len(self.deals))
        contracts = [result.contract for result in self.results]
        return Deal(
            rules=self.rules,
            dealer=dealer,
            hands=hands_in(move),
            kitty=in_order(move.cards[3 * TRICKS :]),
            last_scores=self.results[-1].scores if self.results else (0, 0, 0),
            trumps_left=tuple(self.rules.trumps_left(contracts, seat) for seat in SEATS),
            trick=Trick(left_of(dealer)),
            moves=(move,),
        )

    def _advance(self, deal: Deal) -> Self:
        """Runs the deal's phases until one asks for a move, and scores the deal if none does."""
        for phase in self.rules.phases[deal.phase :]:
            if turn := phase.turn(deal):
                return replace(self, deal=deal, turn=turn, move_count=self.move_count + 1)
            deal = replace(phase.close(deal), phase=deal.phase + 1)
        return self._score(deal)

    def _score(self, deal: Deal) -> Self:
        """Returns the game with this deal finished and scored, and with its winners if that ends it."""
        tricks = tricks_taken(deal.tricks)
        scores = self.rules.scores(deal.settled, tricks)
        totals = tuple(total + score for total, score in zip(self.totals, scores, strict=True))
        winners = self.rules.winners(totals, tricks)
        at_limit = len(self.deals) + 1 == self.rules.last_deal(self.deal_limit)
        if self.deal_limit == 1:
            winners = ()  # a single deal has no winner
        elif at_limit and not winners:
            winners = leaders(totals)
        result = Result(deal.dealer, deal.settled, tricks, scores, deal.tricks[-1])
        return replace(
            self,
            deal=None,
            turn=None,
            deals=(*self.deals, deal),
            results=(*self.results, result),
            totals=totals,
            finished=at_limit or bool(winners),
            winners=winners,
            move_count=self.move_count + 1,
        )
