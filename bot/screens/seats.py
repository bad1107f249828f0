"""Seats that change hands: who is asked, what a newcomer is told, and the record of it."""

from bot.model.refusals import Refusal, Why
from bot.model.table import Claim, Occupant, TableState
from bot.screens.buttons import back_button
from bot.screens.controls import Verb, control
from bot.screens.screen import BUTTONS_A_ROW, Button, ButtonStyle, Part, Screen, Topic, notification, plain, rows
from bot.text.formatter import Formatter
from bot.text.markup import channel_link, mention, moment, small
from bot.text.names import name_in_seat
from bot.text.options import PACE_NAMES, length_name, rules_name
from bot.text.refusals import why_not

HANDOVERS_LISTED = 3


def claim_notice(t: Formatter, state: TableState, claim: Claim) -> Screen:
    """Warns an absent player, or asks the host for a computer's seat."""
    assert claim.seat is not None
    user_id, name = state.players[state.answers(claim)].user_id or 0, _name(t, state, claim)
    pings, facts = [user_id], {"player": mention(user_id), "name": name, "when": moment(claim.due or 0)}
    if state.players[claim.seat].is_person:
        text = t("{player}, you are away, and {name} takes your seat {when} unless you come back.", **facts)
        return notification(text, back_button(t, state), pings=pings, topic=Topic.SEAT_WANTED)
    return notification(
        t("{player}, {name} would like to take a computer's seat. The request lapses {when}.", **facts),
        Button(t("Let them in"), control(Verb.ADMIT, state.id, claim.player.user_id), ButtonStyle.GO),
        Button(t("Keep the computers"), control(Verb.ADMIT, state.id)),
        pings=pings,
        topic=Topic.SEAT_WANTED,
    )


def not_yet_seated(
    t: Formatter, user_id: int, state: TableState | None, refusal: Refusal | None, lobbies: list[TableState]
) -> Screen:
    parts: list[Part] = []
    if refusal and not (lobbies and refusal.why is Why.NO_GAME_HERE):
        parts.append(why_not(t, refusal))
    elif state and (claim := state.claim_of(user_id)) and claim.seat is not None and claim.due:
        facts = {"name": t.at_table(state.players).name(state.answers(claim)), "when": moment(claim.due)}
        parts.append(
            t("I have asked {name}, the host, to give you a computer's seat. The request lapses {when}.", **facts)
            if state.players[claim.seat].occupant is Occupant.COMPUTER
            else t("{name} is away, and has been warned. The seat is yours {when} unless they come back.", **facts)
        )
    if state and refusal and refusal.why is Why.TABLE_FULL and not state.keeps_computers:
        parts.append((Button(t("Play the next game"), control(Verb.PLAY_NEXT, state.id), ButtonStyle.MAIN),))
    if shown := lobbies[: 2 * BUTTONS_A_ROW]:
        parts += [t("**Tables with room, in this channel's threads**"), *(_lobby_line(t, each) for each in shown)]
        parts += rows(Button(t("Join game {game}", game=each.id), control(Verb.JOIN, each.id)) for each in shown)
    return plain(*parts)


def handovers(t: Formatter, state: TableState, deal: int | None = None) -> list[str]:
    """The latest few, of one deal or else of the game."""
    lines = []
    for each, successor in zip(state.handovers, state.holders[len(state.players) :], strict=True):
        if deal in (None, each.deal):
            new, old = (name_in_seat(t, state.players, each.seat, player) for player in (successor, each.previous))
            number = state.carried.deals + each.deal
            lines.append(t("In deal {number}, {old} gave way and {new} sat down.", new=new, old=old, number=number))
    return lines[-HANDOVERS_LISTED:]


def next_in_line(t: Formatter, state: TableState) -> str | None:
    names = [_name(t, state, claim) for claim in state.claims if claim.seat is None]
    return t("Waiting to play the next game: {names}.", names=t.listed(names)) if names else None


def _name(t: Formatter, state: TableState, claim: Claim) -> str:
    return name_in_seat(t, state.players, claim.seat or 0, claim.player)


def _lobby_line(t: Formatter, state: TableState) -> str:
    options, names = state.options, t.at_table(state.players).names(state.seats_of(Occupant.PERSON))
    where = channel_link(state.venue.channel_id)
    terms = t.join(
        [names, rules_name(t, options.rules), length_name(t, options.deal_limit), t(PACE_NAMES[options.pace])]
    )
    return t("Game {game} in {channel}", game=state.id, channel=where) + "\n" + small(terms)
