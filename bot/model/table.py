"""All that is stored about a game besides its moves: where it is, who is at it, and how it stands."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, Self

from bot.engine.deal import SEATS, BySeat, Seat
from bot.model.languages import ENGLISH
from bot.model.options import TableOptions
from bot.model.origin import Casual, Origin
from bot.model.venue import Venue

TIMEOUTS_BEFORE_AWAY = 2  # in a row


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"
    ENDED = "ended"  # early, with no winner
    CANCELLED = "cancelled"  # a lobby that never became a game
    SET_ASIDE = "set aside"  # unreadable


ACTIVE = (Status.LOBBY, Status.PLAYING)  # a channel has at most one such game
UNDER_WAY = (Status.PLAYING, Status.PAUSED)
OPEN = (Status.LOBBY, *UNDER_WAY)
OVER = (Status.FINISHED, Status.ENDED)


class LobbyStage(StrEnum):
    """What a lobby is waiting for. An ordinary one begins at `FILLING`, and a table for later at `BOOKED`."""

    FILLING = "filling"  # for players
    BOOKED = "booked"  # for its start time
    CALLING = "calling"  # for the call to its players to be posted
    CHECK_IN = "check-in"  # for them to answer that call
    OVERDUE = "overdue"  # for players still, and for so long that it offers computers instead


CHECKING_IN = (LobbyStage.CALLING, LobbyStage.CHECK_IN)
FOR_LATER = (LobbyStage.BOOKED, *CHECKING_IN)


class PauseReason(StrEnum):
    DESERTED = "deserted"
    IDLE = "idle"
    UNREACHABLE = "unreachable"  # in a group, where nobody has tapped lately
    NO_PERMISSION = "no permission"
    NO_CHANNEL = "no channel"
    LOCKED = "locked"
    BLOCKED = "blocked"
    REMOVED = "removed"


class Occupant(StrEnum):
    """Who or what is in a seat."""

    PERSON = "person"
    INVITED = "invited"
    COMPUTER = "computer"
    ERASED = "erased"  # a person who asked to be forgotten
    STAND_IN = "stand-in"  # the computer, in the seat of someone who may not come back
    BARRED = "barred"  # only in the store: see `TableState.barred`


class Vote(StrEnum):
    """What a player has asked the others to agree to."""

    END = "end"
    LAST_DEAL = "last deal"  # to end once this deal is over
    REMATCH = "rematch"
    ONE_MORE = "one more"


ENDINGS = (Vote.END, Vote.LAST_DEAL)


class MovedBy(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"  # in its own seat, or for a person who is away
    TIMEOUT = "timeout"  # for a person who is present, when their turn or their tournament's round ran out of time
    AUTOMATIC = "automatic"  # a shuffle, or the sixteenth trick


class MoveAuthor(NamedTuple):
    seat: Seat | None  # None for a shuffle
    by: MovedBy


class CarriedTotals(NamedTuple):
    """The totals of the earlier games in a run of `One more deal`. They are shown, but count for nothing."""

    deals: int = 0
    totals: BySeat = (0, 0, 0)

    def plus(self, totals: BySeat) -> BySeat:
        return tuple(map(sum, zip(self.totals, totals, strict=True))) if self.deals else totals


@dataclass(frozen=True, slots=True)
class Player:
    """Whoever is in a seat, and whether they are keeping up with the game."""

    occupant: Occupant
    user_id: int | None = None
    name: str = ""
    away: bool = False  # in a lobby: they have been called, and have not answered
    misses: int = 0  # timeouts in a row
    covered_at: float | None = None  # when the computer last moved for them
    vote: Vote | None = None
    on_break: bool = False
    had_break: bool = False
    newcomer: int = 0  # 0 for those who began the game, and 3, 4 and so on for those who took over a seat

    @property
    def is_person(self) -> bool:
        return self.occupant is Occupant.PERSON

    @property
    def present(self) -> bool:
        return self.is_person and not self.away

    @property
    def is_computer(self) -> bool:
        return self.occupant in (Occupant.COMPUTER, Occupant.STAND_IN)


class FormerPlayer(NamedTuple):
    """Someone who no longer has their seat, and the last deal that they were dealt in it."""

    player: Player
    seat: Seat
    last_deal: int


class Claim(NamedTuple):
    """A newcomer who takes this seat at the next deal, unless its player is back by then."""

    player: Player
    seat: Seat


@dataclass(frozen=True, slots=True, kw_only=True)
class TableState:
    """All that is stored about a game besides its moves and scores."""

    id: int = 0
    revision: int = 0
    venue: Venue
    origin: Origin = field(default_factory=Casual)
    options: TableOptions
    status: Status = Status.LOBBY
    first_dealer: Seat = 0
    players: tuple[Player, ...]
    opened_at: float = 0
    changed_at: float = 0
    deadline: float | None = None
    starts_at: float | None = None  # of a table for later; unlike the deadline, an outage never moves it
    lobby_stage: LobbyStage = LobbyStage.FILLING
    pause: PauseReason | None = None
    hinted_deal: int = 0  # the latest deal in which a hint was taken
    voided: bool = False
    follows: int | None = None  # the game that this is a rematch of
    followed: bool = False  # a rematch of this game has been opened
    carried: CarriedTotals = field(default_factory=CarriedTotals)
    former: tuple[FormerPlayer, ...] = ()  # in the order in which they lost their seats
    claims: tuple[Claim, ...] = ()
    barred: tuple[int, ...] = ()  # people who were taken out of it, kept until it is over
    last_deal: bool = False  # it is settled that it ends after this one, whoever comes or goes
    finish_by: float | None = None  # the end of its tournament's round, once that is near
    played_out: bool = False  # the computers make all its remaining moves
    language: str = ENGLISH  # of whoever opened it

    def who_sat(self, deal: int) -> tuple[Player, ...]:
        """Returns the three who were dealt that deal, by seat."""
        dealt_to = list(self.players)
        for former in reversed(self.former):
            if former.last_deal >= deal:
                dealt_to[former.seat] = former.player
        return tuple(dealt_to)

    def as_dealt(self, deal: int) -> Self:
        """Returns the table with that deal's players in their seats, for showing a past deal."""
        return replace(self, players=self.who_sat(deal), former=()) if self.former else self

    def first_deal_of(self, seat: Seat) -> int:
        """Returns the first deal of the seat's present player."""
        return 1 + max((former.last_deal for former in self.former if former.seat == seat), default=0)

    @property
    def starters(self) -> tuple[Player, ...]:
        """The three who began the game, by seat."""
        return self.who_sat(1)

    @property
    def everyone(self) -> dict[int, Player]:
        """All who have had a seat, by player number: the seat for those who began, or else their `newcomer` number."""
        seated = [*enumerate(self.players), *((former.seat, former.player) for former in self.former)]
        return {player.newcomer or seat: player for seat, player in seated}

    @property
    def host(self) -> Seat | None:
        """The lobby's host: whoever opened it or, if they have left, whoever has waited longest.

        There is none if nobody came to a table for later, until someone joins.
        """
        return next(iter(self.seats_of(Occupant.PERSON)), None)

    @property
    def is_for_later(self) -> bool:
        """Whether this is a lobby that is waiting for its start time, or for its players to say that they are here."""
        return self.status is Status.LOBBY and self.lobby_stage in FOR_LATER

    @property
    def has_called_players(self) -> bool:
        """Whether the table had a start time, which has come."""
        return self.starts_at is not None and self.lobby_stage is not LobbyStage.BOOKED

    @property
    def awaited(self) -> list[Player]:
        """Those for whom a lobby keeps a seat until they answer: its guests, and whoever has been called."""
        return [player for player in self.players if player.away or player.occupant is Occupant.INVITED]

    @property
    def on_break(self) -> bool:
        """Whether a player is on a break. If so, `deadline` is when the break ends."""
        return any(player.on_break for player in self.players)

    @property
    def hinted(self) -> bool:
        return self.hinted_deal > 0

    @property
    def is_active(self) -> bool:
        """Whether the table is a lobby or a running game, so that things happen there with nobody asking."""
        return self.status in ACTIVE

    def seats_on_offer(self, deal: int) -> list[Seat]:
        """Returns the seats that a newcomer may ask for during that deal. Those with nobody to come back go first."""
        is_last = self.last_deal or deal == self.options.rule_set.last_deal(self.options.deal_limit)
        if self.status is not Status.PLAYING or self.solo or not self.origin.allows_newcomers or is_last:
            return []
        closed = {claim.seat for claim in self.claims}.union(self.seats_of(Occupant.COMPUTER))
        left_to_the_computer = [seat for seat in SEATS if not self.players[seat].present and seat not in closed]
        return sorted(left_to_the_computer, key=lambda seat: self.players[seat].is_person)

    @property
    def computers(self) -> int:
        return len(self.seats_of(Occupant.COMPUTER))

    @property
    def solo(self) -> bool:
        """Whether one person is playing two computers."""
        return self.computers == 2

    @property
    def counts(self) -> bool:
        """Whether its results belong on a leaderboard."""
        return self.venue.leaderboard_id is not None and self.origin.counts and not self.voided

    @property
    def allows_hints(self) -> bool:
        return self.solo and self.origin.allows_hints

    @property
    def shut_out(self) -> bool:
        """Whether it is paused because its channel refused the bot, which then waits for someone to resume."""
        return self.pause not in (None, PauseReason.DESERTED, PauseReason.IDLE, PauseReason.UNREACHABLE)

    @property
    def user_ids(self) -> list[int]:
        return [player.user_id for player in self.players if player.user_id]

    def knows(self, user_id: int) -> bool:
        """Whether this person has a seat, has had one, or is waiting for one."""
        return self.has_played(user_id) or self.claim_of(user_id) is not None

    def has_played(self, user_id: int) -> bool:
        return any(player.user_id == user_id for player in self.everyone.values())

    def claim_of(self, user_id: int) -> Claim | None:
        return next((claim for claim in self.claims if claim.player.user_id == user_id), None)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.user_id == user_id), None)

    def seats_of(self, occupant: Occupant) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if player.occupant is occupant]

    def yet_to_agree(self, vote: Vote) -> list[Seat]:
        """Returns the seats whose agreement the vote still needs.

        Nobody waits for someone who is away. Asking to end now is also agreeing to end after the deal.
        """
        agreeing = ENDINGS if vote is Vote.LAST_DEAL else (vote,)
        return [seat for seat, player in enumerate(self.players) if player.present and player.vote not in agreeing]

    def without_votes(self) -> Self:
        return replace(self, players=tuple(replace(player, vote=None) for player in self.players))

    def without_claim(self, user_id: int) -> Self:
        return replace(self, claims=tuple(claim for claim in self.claims if claim.player.user_id != user_id))

    def renamed(self, user_id: int, name: str) -> Self:
        """Returns the table with this person's new name, wherever they sit, have sat or are waiting to sit."""

        def renamed(player: Player) -> Player:
            return replace(player, name=name) if player.user_id == user_id and player.is_person else player

        return replace(
            self,
            players=tuple(map(renamed, self.players)),
            former=tuple(each._replace(player=renamed(each.player)) for each in self.former),
            claims=tuple(each._replace(player=renamed(each.player)) for each in self.claims),
        )

    def with_player(self, seat: Seat, **changes: Any) -> Self:
        """Returns the table with these fields of one seat's `Player` changed."""
        player = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))
