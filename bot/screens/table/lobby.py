"""The lobby, its invitation, and the offer of a thread when the channel is taken."""

from bot.model.options import Pace, TableRequest
from bot.model.table import Occupant, Status, TableState
from bot.screens.buttons import more_button, open_seats_button, rules_button
from bot.screens.controls import Verb, control
from bot.screens.option_ids import request_arguments
from bot.screens.screen import Button, ButtonStyle, Colour, Screen, Topic, notification, plain, rows, screen
from bot.text.catalogue import N_
from bot.text.formatter import Formatter
from bot.text.markup import channel_link, mention, moment, small
from bot.text.names import plain_name_of
from bot.text.options import LEVEL_NAMES, PACE_NAMES, goal_of, house_line, length_name, rules_name

CLOCKS = {
    Pace.LIVE: N_("90 seconds a move"),
    Pace.STEADY: N_("10 minutes a move"),
    Pace.RELAXED: N_("24 hours a move"),
}
LONGEST_THREAD_NAME = 100


def lobby(t: Formatter, state: TableState) -> Screen:
    t, title = t.at_table(state.players), "### " + t("Sergeant Major")
    if state.status is Status.CANCELLED:
        closed = t("This lobby has closed. `/sergeant start` opens a new one.")
        return screen(title, closed, *rows([more_button(t, state)]), colour=Colour.AT_REST)
    seated = [
        t.name(seat) + (f" ({t(LEVEL_NAMES[state.options.level])})" if player.occupant is Occupant.COMPUTER else "")
        for seat, player in enumerate(state.players)
        if player.occupant is not Occupant.INVITED
    ]
    if state.status is not Status.LOBBY:
        # It is not drawn again, so it says only what stays true.
        note = t(
            N_("Game {game}. Hands are private. While a game lasts, `My hand` on its board brings yours back.")
            if state.venue.in_group
            else N_("Game {game}. Hands are private. While a game lasts, `/sergeant hand` brings yours back."),
            game=state.id,
        )
        return screen(title, *_options(t, state), t("Players: {names}", names=t.listed(seated)), small(note))
    waiting = t.plural("Waiting for {count} more player.", "Waiting for {count} more players.", 3 - len(seated))
    closes = " " + t("The lobby closes {when}.", when=moment(state.deadline)) if state.deadline else ""
    buttons = [
        Button(t("Join"), control(Verb.JOIN, state.id), ButtonStyle.GO),
        Button(t("Leave"), control(Verb.LEAVE, state.id)),
        Button(t("Add computer"), control(Verb.ADD_COMPUTER, state.id)) if len(state.players) < 3 else None,
        open_seats_button(t, state) if _guests(state) else None,
    ]
    return screen(
        title,
        *_options(t, state),
        t("Seated: {names}", names=t.listed(seated)),
        t("Seats kept for {names}", names=t.listed(map(mention, _guests(state)))) if _guests(state) else None,
        small(waiting + closes),
        *rows(buttons),
        *rows([rules_button(t, state), Button(t("House rules"), control(Verb.HOUSE, state.id)), more_button(t, state)]),
    )


def seated(t: Formatter, state: TableState, *, elsewhere: bool = False) -> Screen:
    waiting = state.status is Status.LOBBY
    return plain(
        t("You are seated. Three start the game.") if waiting else t("You are seated. Your hand is on its way."),
        t("The table is in {channel}.", channel=channel_link(state.venue.channel_id)) if elsewhere else None,
    )


def thread_name(t: Formatter, state: TableState | None) -> str:
    """Returns a name for a table's thread. With no table, or nobody at it, it names nobody."""
    names = sorted(plain_name_of(t, state.players, seat) for seat in state.seats_of(Occupant.PERSON)) if state else []
    return t("Sergeant Major: {names}", names=t.listed(names))[:LONGEST_THREAD_NAME] if names else t("Sergeant Major")


def invitation(t: Formatter, state: TableState) -> Screen:
    """Says where the table is, and notifies anyone who has a seat kept at it."""
    if state.status is Status.CANCELLED:
        return notification(t("A table of Sergeant Major was opened here, and closed before it was full."))
    channel, guests = channel_link(state.venue.channel_id), _guests(state)
    text = t("A table of Sergeant Major was opened in {channel}.", channel=channel)  # no name to erase later
    kept = " " + t("Seats are kept for {names}.", names=t.listed(map(mention, guests))) if guests else ""
    return notification(text + kept, pings=guests, topic=Topic.INVITATION)


def thread_offer(t: Formatter, request: TableRequest) -> Screen:
    return plain(
        t("This channel already has a game. `/sergeant table` shows it, or yours can have its own thread."),
        (Button(t("Start in a thread"), control(Verb.THREAD, *request_arguments(request)), ButtonStyle.GO),),
    )


def _guests(state: TableState) -> list[int]:
    return [state.players[seat].user_id or 0 for seat in state.seats_of(Occupant.INVITED)]


def _options(t: Formatter, state: TableState) -> list[str | None]:
    options = state.options
    rules, length = options.rule_set, length_name(t, options.deal_limit)
    goal = f", {goal_of(t, rules)}" if options.goal_matters and "goal" not in dict(rules.house) else ""
    may_end_sooner = options.deal_limit and options.goal_matters
    clock = t("no clock") if state.solo else t(CLOCKS[options.pace])
    return [
        t("Rules: **{rules}**", rules=rules_name(t, options.rules)) + goal,
        house_line(t, options),
        t("Length: **{length}** at most", length=length)
        if may_end_sooner
        else t("Length: **{length}**", length=length),
        t("Pace: **{pace}**, {clock}", pace=t(PACE_NAMES[options.pace]), clock=clock),
    ]
