"""Writes players and cards for one reader: in symbols, or in words for a screen reader."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Self

from bot.engine.cards import Card, Cards, NoSuit, Suit, TrumpChoice, of_suit
from bot.engine.deal import SEATS, Seat, Trick, left_of
from bot.engine.moves import Bid, Discard, Give, Move, Play, Trump
from bot.model.preferences import CardStyle, Preferences
from bot.model.table import Player
from bot.text.cards import card_name, rank_name, suit_name
from bot.text.catalogue import Catalogue
from bot.text.names import names_in_text, plain_names

MARKERS = ("🔴", "🟦", "🔶")  # of the seats; the pictures draw the same
CARDS_A_LINE = 10


class Formatter(Catalogue):
    """A catalogue that also knows its reader's settings and, after `at_table`, the players' names.

    `words` is true if the reader wants cards spelled out, and `pictures` if they want pictures.
    """

    seat: Seat | None = None  # the reader's
    _players: Sequence[Player] = ()
    _names: Sequence[str] = ()  # by seat

    def __init__(self, reader: Preferences | None = None) -> None:
        self.reader = reader or Preferences()
        super().__init__(self.reader.reads)
        self.words = self.reader.style is CardStyle.WORDS
        self.pictures = self.reader.style is CardStyle.PICTURES

    def _copy(self) -> Self:
        """Does what `copy.copy` does, in a tenth of the time. Every screen makes one or two."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def at_table(self, players: Sequence[Player], seat: Seat | None = None) -> Self:
        """Returns a copy that can name these players. `seat` is the reader's, or None for an onlooker."""
        seated = self._copy()
        seated.seat = seat
        seated._players = players
        seated._names = names_in_text(self, players)
        return seated

    def without_pictures(self) -> Self:
        """Returns a copy for a screen that must go as text, whatever its reader prefers."""
        in_text = self._copy()
        in_text.pictures = False
        return in_text

    def aloud(self) -> Self:
        """Returns a copy for a picture and its alt text, which writes cards in words and names without markup."""
        spoken = self._copy()
        spoken.words = True
        spoken._names = plain_names(self, self._players)
        return spoken

    @property
    def seats(self) -> list[Seat]:
        """The seats in the order that they are listed: from the reader's left round to the reader, or else from 0."""
        return list(SEATS) if self.seat is None else [left_of(self.seat, steps) for steps in (1, 2, 0)]

    def name(self, seat: Seat) -> str:
        """Returns a seat's name, or "You" for the reader's. A sentence about the reader needs its own wording."""
        t = self
        if seat == self.seat:
            # Translators: stands in place of the reader's own name, in a list of players.
            return t("You")
        return self._names[seat]

    def marked(self, seat: Seat) -> str:
        """Returns a seat's marker and name. A screen reader gets the name alone."""
        return self.name(seat) if self.words else f"{MARKERS[seat]}\u00a0{self.name(seat)}"

    def brief(self, seat: Seat) -> str:
        """Returns a seat's marker alone, for use where its name is near by. A screen reader gets the name."""
        return self.name(seat) if self.words else MARKERS[seat]

    def names(self, seats: Iterable[Seat]) -> str:
        return self.listed(map(self.name, seats))

    def join(self, items: Iterable[str | None]) -> str:
        """Joins the items of one line with a separator, leaving out any that are empty."""
        return ("; " if self.words else " · ").join(filter(None, items))

    def out_of(self, taken: int, target: int) -> str:
        """Writes tricks taken against a target: "3/5", or "3 of 5 tricks" in words."""
        t = self
        # Translators: tricks taken, and the player's target.
        return t("{taken} of {target} tricks", taken=taken, target=target) if self.words else f"{taken}/{target}"

    def suit(self, suit: TrumpChoice) -> str:
        name = suit_name(self, suit)
        return f"{suit.symbol} {self.capitalised(name)}" if isinstance(suit, Suit) and not self.words else name

    def trump(self, trump: TrumpChoice | None) -> str | None:
        """Says what is trump, or returns None if that has not been named."""
        t = self
        if trump is None:
            return None
        if not isinstance(trump, Suit):
            return self.suit(trump)
        if self.words:
            # Translators: {suit} is such as "hearts".
            return t("{suit} are trump", suit=self.suit(trump))
        # Translators: part of a heading. {symbol} is the trump suit's, such as ♥. Keep it short.
        return t("trump {symbol}", symbol=trump.symbol)

    def card(self, card: Card) -> str:
        return card_name(self, card) if self.words else card.label

    def cards(self, cards: Cards) -> str:
        return (", " if self.words else " ").join(map(self.card, cards))

    def hand(self, cards: Cards) -> str:
        """Writes a hand suit by suit: on one or two lines in symbols, or with a line for each suit in words."""
        held = [(suit, run) for suit in Suit if (run := of_suit(cards, suit))]
        if self.words:
            return "\n".join(self._suit_in_words(suit, run) for suit, run in held)
        runs = [" ".join([suit.symbol, *(card.face for card in run)]) for suit, run in held]
        # Left to itself, a phone would wrap a long hand in the middle of a suit.
        lines = [runs[:2], runs[2:]] if len(cards) > CARDS_A_LINE else [runs]
        return "\n".join("\u2003".join(line) for line in lines if line)

    def _suit_in_words(self, suit: Suit, cards: Cards) -> str:
        ranks = ", ".join(rank_name(self, card.rank) for card in cards)
        return f"{self.capitalised(suit_name(self, suit))}: {ranks}."

    def trick(self, trick: Trick, *, brief: bool = False) -> str:
        """Writes who played each card of a trick, and who won it. With `brief`, markers stand in for names."""
        t = self
        label = self.brief if brief else self.marked
        separator = ", " if self.words else " "
        plays = []
        for seat, card in trick.plays:
            play = label(seat) + separator + self.card(card)
            # Translators: {play} is a player and their card, which won the trick.
            plays.append(t("{play} (won)", play=play) if seat == trick.winner else play)
        return self.join(plays)

    def move(self, move: Move) -> str:
        """Writes a move as a phrase to go inside a sentence, such as "bid 9"."""
        t = self
        match move:
            case Play(card):
                # Translators: a move, as in "Hint: play 8♣" and "your move was: play 8♣".
                return t("play {card}", card=self.card(card))
            case Give(cards):
                # Translators: a move, as in "Hint: give 2♣ 3♣".
                return t("give {cards}", cards=self.cards(cards))
            case Discard(cards):
                # Translators: a move, as in "Hint: discard 2♣ 3♣ 4♦ 5♦".
                return t("discard {cards}", cards=self.cards(cards))
            case Trump(NoSuit() as contract):
                # Translators: a move, as in "Hint: choose misère".
                return t("choose {contract}", contract=self.suit(contract))
            case Trump(suit):
                # Translators: a move, as in "Hint: choose hearts as trump".
                return t("choose {suit} as trump", suit=self.suit(suit))
            case Bid(tricks):
                # Translators: a move, as in "Hint: bid 9".
                return t("bid {tricks}", tricks=tricks)
        # Translators: a move, as in "Hint: pass".
        return t("pass")


@cache
def speaking(language: str) -> Formatter:
    """Returns a formatter with default settings: for a whole channel, or a screen that only the language changes."""
    return Formatter(Preferences(language=language))
