"""Seeded games, and the same game with the cards a seat cannot know rearranged."""

from contextlib import contextmanager
from dataclasses import replace
from random import Random

import pytest

from bot.engine.cards import DECK, in_order
from bot.engine.chance import random_move, shuffled
from bot.engine.deal import SEATS, Contract, Result, Trick
from bot.engine.errors import MoveError
from bot.engine.game import Game
from bot.engine.moves import NewDeal, read_move
from bot.engine.parsing import read_cards
from bot.engine.rules import RULE_SETS, rules_for
from bot.engine.view import view_of
from bot.text.catalogue import Catalogue
from bot.text.move_errors import move_error_sentence


@contextmanager
def refused(words):
    """The move must be refused, in a sentence that has these words."""
    with pytest.raises(MoveError) as caught:
        yield
    assert words in move_error_sentence(Catalogue(), caught.value)


def cards(text):
    return in_order(read_cards(text)) if text else ()


def mixed_rules(seed):
    """The rule sets take turns, each with a random value for every house rule that it takes."""
    rng, plain = Random(seed), list(RULE_SETS.values())[seed % len(RULE_SETS)]
    return rules_for(plain.id, {rule.name: rng.choice(rule.values) for rule in plain.house_rules})


def name_of(rules):
    return " ".join([rules.id, *(f"{name}={value}" for name, value in rules.house)])


def as_rules(rules):
    return rules_for(rules) if isinstance(rules, str) else rules


def positions(rules, seed, deals=3):
    """Every position of a randomly played game. `rules` is a rule set or its id."""
    rng = Random(seed)
    game = Game(as_rules(rules), rng.randrange(3), deals)
    while not game.finished:
        game = game.after(random_move(view_of(game, game.turn.seat), rng) if game.turn else shuffled(rng))
        yield game


def played_out(rules, seed, deals=3):
    *_, game = positions(rules, seed, deals)
    return game


def deck_with(*held, kitty=""):
    """A deal that gives the seats, and the kitty, these cards, and fills up from the bottom of the deck."""
    piles = [list(cards(text)) for text in (*held, *[""] * (3 - len(held)), kitty)]
    spare = [card for card in DECK if not any(card in pile for pile in piles)]
    for pile, size in zip(piles, (16, 16, 16, 4), strict=True):
        pile += [spare.pop() for _ in range(size - len(pile))]
    return NewDeal(tuple(card for pile in piles for card in pile))


def following(rules, scores, deck, dealer=0):
    """A deal that follows one with these scores, in which nobody used up a contract."""
    last = Result(0, Contract(0, (8, 5, 3)), (0, 0, 0), scores, Trick(0))
    return replace(Game(as_rules(rules), dealer), results=(last,)).after(deck)


def after(game, *moves):
    for move in moves:
        game = game.after(read_move(move) if isinstance(move, str) else move)
    return game


def rearranged(game, seat, rng):
    """Swap about every card that `seat` has not seen. What it has seen is worked out here, not by the view."""
    deal = game.deal
    seen = {card for trick in (*deal.tricks, deal.trick) for card in trick.cards}
    first_six = deal.rules.id == "polish" and not deal.contract.trump
    if seat is not None:
        seen.update(deal.moves[0].cards[16 * seat :][:6] if first_six else deal.hands[seat])
    if deal.contract and seat == deal.contract.major:
        seen.update(deal.discards, deal.kitty if deal.kitty_taken else ())
    for trade in deal.trades:
        if seat == trade.giver or (seat == trade.receiver and trade.got):
            seen.update(trade.gave, trade.got, trade.shown)
    hidden = [card for card in DECK if card not in seen]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(pile):
        return in_order(swap.get(card, card) for card in pile)

    def swapped_trade(trade):
        if seat in (trade.giver, trade.receiver) and trade.got:
            return trade
        shown = swapped(deal.kitty)[: rng.randrange(3)] if trade.got else ()
        return trade._replace(gave=swapped(trade.gave), got=swapped(trade.got), shown=shown)

    deck = NewDeal(tuple(swap.get(card, card) for card in deal.moves[0].cards)) if first_six else shuffled(rng)
    deal = replace(
        deal,
        hands=tuple(swapped(deal.hands[s]) for s in SEATS),
        kitty=swapped(deal.kitty),
        discards=swapped(deal.discards),
        trades=tuple(map(swapped_trade, deal.trades)),
        moves=(deck, *deal.moves[1:]),
    )
    return replace(game, deal=deal)
