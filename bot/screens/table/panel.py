"""A player's private panel: everything needed to play."""

from collections.abc import Sequence
from functools import partial

from bot.engine.cards import Cards
from bot.engine.moves import Kind
from bot.engine.view import View
from bot.model.options import Pace
from bot.model.origin import Daily
from bot.model.panel import PanelExtras
from bot.model.scores import ScoreSheet
from bot.model.table import ENDINGS, PauseReason, Player, Status, TableState
from bot.screens.buttons import back_button, hand_button, rules_button
from bot.screens.controls import Verb, control
from bot.screens.screen import Button, ButtonStyle, Part, Screen, plain, rows
from bot.screens.table import lines
from bot.screens.table.hints import hint, hint_warning
from bot.screens.table.pauses import lasting_pause_line, why_paused
from bot.screens.table.prompts import Prompt, prompt_for
from bot.screens.table.result import deal_result
from bot.screens.table.scenes import table_picture
from bot.screens.table.score_sheet import verdict
from bot.screens.table.trades import own_trade, own_trade_is_news, trades_of_others, why_trading
from bot.text.formatter import Formatter
from bot.text.markup import channel_link, moment, small
from bot.text.options import goal_explained
from bot.text.refusals import refusal_sentence

MOST_CARDS_NAMED_TWICE = 12  # in words, a longer hand and its buttons do not both fit a phone


def panel(
    t: Formatter, view: View, state: TableState, extras: PanelExtras, *, tip: bool = False, in_channel: bool = False
) -> Screen:
    """Returns a player's panel for the deal in play. `tip` adds a line of advice for a newcomer.

    The bot may be unable to edit a panel `in_channel` by the time that a pause ends, so there a pause is worded to
    stay true.
    """
    assert view.seat is not None
    t = t.at_table(state.players, view.seat)
    me = state.players[view.seat]
    prompt = prompt_for(t, view, state.id, extras.picked) if _is_asked_to_move(view, state, me) else None

    status = lines.attendance(t, state)
    if me.misses and not me.away:
        status.append(t("Your time ran out, so the computer made your previous move."))
    pause = None
    if state.status is not Status.PLAYING:
        pause = lasting_pause_line(t, state) if in_channel else why_paused(t, state)
    if prompt:
        ask = prompt.ask
        if pause:
            status.insert(0, pause)
    else:
        ask = pause or lines.waiting_for(t, view)

    note = _note(t, view, extras)
    footer = small(_footer(t, view, state, linked=state.venue.has_onlookers and not in_channel))
    reminder = reminder_for(t, view, state)
    # During tricks there is room for only one of the two.
    has_no_room = reminder and view.my_turn and view.my_turn.kind is Kind.PLAY
    shows_tip = prompt and tip and not (has_no_room or extras.picked)
    return plain(  # a frame would leave a phone too little width for four cards in a row
        *table_parts(t, view, state, extras.picked, prompt, ask, note, footer, status),
        reminder,
        small(prompt.tip) if prompt and shows_tip else None,
        *(prompt.controls if prompt else ()),
        *rows(_other_buttons(t, view, state, extras, prompt)),
    )


def reminder_for(t: Formatter, view: View, state: TableState) -> str | None:
    """Returns the line that no other news may push off a panel: what misère is, or the reader's own trade.

    They never compete, since nobody trades under misère.
    """
    if not view.wants_tricks:
        return f"**{lines.misere_explained(t)}**"
    line = own_trade(t, view, state) if own_trade_is_news(view) else None
    if not line and view.my_turn and view.my_turn.kind is Kind.GIVE:
        line = why_trading(t, view, state)
    return small(line) if line else None


def _is_asked_to_move(view: View, state: TableState, me: Player) -> bool:
    """Whether the panel should offer the controls for a move."""
    made_for_them = view.move_is_automatic or me.away or state.played_out
    return bool(view.my_turn) and not made_for_them and state.pause is not PauseReason.NO_CHANNEL


def table_parts(
    t: Formatter,
    view: View,
    state: TableState,
    picked: Cards,
    prompt: Prompt | None,
    ask: str,
    note: str | None,
    footer: str = "",
    status: Sequence[str] = (),
    *,
    with_heading: bool = True,
) -> list[Part | None]:
    """Returns all of a panel that stands above its controls. Lessons and second tries use it too.

    `ask` says what to do or what is awaited, `note` is a hint or a refusal, and `status` has lines on pauses and
    absences.
    """
    heading = lines.heading(t, view, state) if with_heading else ""
    bidding = lines.how_bidding_ended(t, view)
    trades = [] if view.tricks else trades_of_others(t, view)
    news = list(filter(None, [bidding, *trades]))
    details = partial(_instead_of_picture, t, view, state, picked, asked=bool(prompt))
    before_play = [*map(small, lines.contracts_left(t, view)), *(prompt.facts if prompt else ())]
    played = lines.on_the_table(t, view)
    if not t.pictures:
        return [None if picked else footer, *news, details(), *status, f"\n{heading}", played, ask, *before_play, note]

    picture = table_picture(t, view, state, details, asked=bool(prompt), picked=picked)
    discarding = prompt and view.turn and view.turn.kind is Kind.DISCARD
    from_kitty = _new_from_kitty(t, view) if discarding else None
    # During tricks a picture has four lines of text at most, so the last is whichever matters most.
    last_line = note or " ".join(status)
    is_telling_own_trade = own_trade_is_news(view) and own_trade(t, view, state)  # which may need several lines' height
    if not (last_line or is_telling_own_trade):
        last_line = small(" ".join(news)) or footer
    return [heading, picture, ask, small(played or from_kitty or ""), *before_play, last_line]


def old_panel(
    t: Formatter, view: View, state: TableState, number: int, extras: PanelExtras, sheet: ScoreSheet | None
) -> Screen:
    """Returns a past deal's panel, which shows its result and has no buttons.

    `sheet` is given once the game is over.
    """
    state = state.as_dealt(number)
    t = t.at_table(state.players, view.seat)
    ending = []
    if sheet and number == view.deal_number:
        ending.append(f"**{verdict(t, sheet)}**")
        if state.venue.server_id and state.venue.has_onlookers:
            ending.append(t("The final scores are in {channel}.", channel=channel_link(state.venue.channel_id)))
    return plain(*deal_result(t, view, state, number, sheet), *ending, _note(t, view, extras))


def _note(t: Formatter, view: View, extras: PanelExtras) -> str | None:
    """Returns the quoted line that answers the player's last tap: a warning about hints, a hint or a refusal."""
    if extras.hint_offered:
        return f"> {hint_warning(t)}"
    if extras.advice:
        return f"> {hint(t, extras.advice, view)}"
    return f"> {refusal_sentence(t, extras.refusal)}" if extras.refusal else None


def _footer(t: Formatter, view: View, state: TableState, *, linked: bool) -> str:
    """Returns the line of background: the deal, the channel if it is `linked`, and any reminders."""
    if isinstance(state.origin, Daily):
        # Translators: {when} is such as "in 5 hours".
        return t("Take all the tricks you can. Today's deal closes {when}.", when=moment(state.origin.face_down_until))
    items = [lines.deal_in_footer(t, view, state)]
    if linked:
        items.append(channel_link(state.venue.channel_id))
    game_is_new = not (view.results or view.trump)
    if state.options.goal_matters and game_is_new:
        items.append(goal_explained(t, view.rules))
    if state.options.pace is Pace.RELAXED and view.my_turn and not state.solo:
        items.append(t("24 hours per move"))
    if view.discards and view.tricks and t.pictures:  # the picture no longer shows them
        # Translators: an item in a line of small print.
        items.append(t("you discarded {cards}", cards=t.cards(view.discards)))
    return t.join(items)


def _new_from_kitty(t: Formatter, view: View) -> str | None:
    # Translators: the cards that the player has just picked up.
    return t("New from the kitty: {cards}", cards=t.cards(view.kitty)) if view.kitty and not view.tricks else None


def _instead_of_picture(t: Formatter, view: View, state: TableState, picked: Cards, *, asked: bool) -> str:
    """Returns in text what the picture shows: the seats, the cards that the player has seen, and their hand."""
    hand = None if asked and _buttons_stand_for_hand(t, view) else _hand_lines(t, view)
    return "\n".join(filter(None, [*lines.seats(t, view, state), *_own_cards(t, view, state, picked), hand]))


def _own_cards(t: Formatter, view: View, state: TableState, picked: Cards) -> list[str | None]:
    """Returns the lines of text for the cards that the player has seen, apart from their hand.

    The kitty's line makes way for any `picked` cards, which need the room on a phone.
    """
    traded = None if own_trade_is_news(view) else own_trade(t, view, state)  # until then, it is the reminder
    return [
        small(traded or ""),
        None if picked else small(_new_from_kitty(t, view) or ""),
        small(t("Your discards: {cards}", cards=t.cards(view.discards))) if view.discards else None,
        small(lines.last_trick(t, view) or ""),
    ]


def _hand_lines(t: Formatter, view: View) -> str:
    return t("Your hand:") + "\n" + t.hand(view.hand) if t.words else t.hand(view.hand)


def _buttons_stand_for_hand(t: Formatter, view: View) -> bool:
    """Whether a long hand is spelled out on the buttons, every card of it, so that the text need not repeat it."""
    is_playing = view.my_turn is not None and view.my_turn.kind is Kind.PLAY
    return t.words and is_playing and len(view.legal_cards) == len(view.hand) > MOST_CARDS_NAMED_TWICE


def _other_buttons(
    t: Formatter, view: View, state: TableState, extras: PanelExtras, prompt: Prompt | None
) -> list[Button]:
    """Returns the buttons that do not make a move."""
    assert view.seat is not None
    me = state.players[view.seat]
    buttons = []
    can_resume_here = state.status is Status.PAUSED and state.pause is not PauseReason.NO_CHANNEL
    can_come_back = state.status is Status.PLAYING and (me.away or me.on_break)
    if can_resume_here or can_come_back:
        buttons.append(back_button(t, state))
    if not (state.venue.can_post or prompt):  # after a restart, nothing else can bring this panel up to date
        buttons.append(hand_button(t, state))
    hint_arguments = state.id, view.move_count, *extras.picked  # with the picked cards, so that they stay picked
    if prompt and extras.hint_offered:
        # Translators: a button: yes, I still want the hint.
        buttons.append(Button(t("Show hint"), control(Verb.SHOW_HINT, *hint_arguments), ButtonStyle.MAIN))
    elif prompt and state.allows_hints:
        buttons.append(Button(t("Hint"), control(Verb.HINT, *hint_arguments)))
    if view.results and not view.tricks:
        # Translators: a button, shown while the next deal begins.
        buttons.append(Button(t("Review last deal"), control(Verb.REVIEW, state.id, len(view.results))))
    if not t.reader.played_a_game and not view.trump:
        buttons.append(rules_button(t, state))
    if me.vote not in ENDINGS and any(player.vote in ENDINGS for player in state.players):
        buttons.append(Button(t("End game"), control(Verb.ASK_END, state.id), ButtonStyle.DANGER))
    return buttons
