"""A tournament's standings: with each table's progress while it runs, and under a podium at its end."""

from collections import defaultdict
from collections.abc import Mapping

from bot.model.scores import PEOPLE
from bot.model.tournament import Fixture, Placing, Progress, Tournament
from bot.pictures.scenes import PodiumScene, PodiumStep
from bot.screens.buttons import play_again_button, sign_up_buttons
from bot.screens.rankings.leaderboard import leaderboard_button
from bot.screens.screen import Picture, Screen, plain, screen
from bot.screens.tournament.lines import names_within, plain_names, plain_title_of, title_of, why_it_ended
from bot.text.formatter import Formatter
from bot.text.markup import channel_link, moment, small

MOST_TEXT = 3700  # of Discord's 4,000 characters; the rest is for a title and notes
MOST_WINNERS_NAMED = 3
MOST_TABLES_NOTED = 10  # beside their players, after which the names need the room
STEPS = 3


def standings(
    t: Formatter, tournament: Tournament, progress: Mapping[int, Progress], threads_from: float | None = None
) -> Screen:
    """`progress` is by game. `threads_from` is when Discord will allow the threads that are still missing."""
    facts = {"name": title_of(t, tournament), "round": tournament.round, "rounds": tournament.rounds}
    tables = [_table_line(t, each, progress.get(each.game_id or 0)) for each in tournament.this_round]
    if threads_from:
        why = t(
            "**Discord has asked me to wait before I open more threads.** The other tables open {when}, and get their "
            "full time.",
            when=moment(threads_from),
        )
        tables.append(why)
    if not tournament.unfinished:
        tables = [t("Round {round} starts {when}.", round=tournament.round + 1, when=moment(tournament.deadline or 0))]
    notes = {number: t("out") for number, entrant in tournament.entrants.items() if not entrant.signed_up}
    for fixture in tournament.unfinished if len(tournament.this_round) <= MOST_TABLES_NOTED else ():
        notes |= dict.fromkeys(fixture.entrants, t("table {table}", table=fixture.number))
    more_to_come = tournament.round < tournament.rounds
    return screen(
        "### " + t("{name}: round {round} of {rounds}", **facts),
        *tables,
        "\n" + _ranking(t, tournament, notes, MOST_TEXT - len("\n".join(tables))),
        small(" ".join([_key(t, tournament), *([t("A latecomer joins the next round.")] if more_to_come else [])])),
        sign_up_buttons(t, tournament.id) if more_to_come else None,
    )


def podium(t: Formatter, tournament: Tournament) -> Screen:
    winners, listed = tournament.winners, [each.entrant for each in tournament.standings]
    names = names_within(t, tournament, listed, MOST_TEXT // 2)
    facts = {"title": title_of(t, tournament), "names": t.listed(names[number] for number in winners)}
    if not winners:
        heading = t("{title} ended with no winner", **facts)
    elif len(winners) > MOST_WINNERS_NAMED:
        heading = t("{title} ended in a shared win", **facts)
    elif len(winners) > 1:
        heading = t("{title}: a shared win for {names}", **facts)
    else:
        heading = t("{title}: {names} won!", **facts)
    return plain(
        f"### {heading}",
        _picture(t, tournament) if winners and t.pictures else None,
        _ranking(t, tournament, {}, MOST_TEXT - len(heading)),
        small(" ".join(filter(None, [_key(t, tournament), why_it_ended(t, tournament)]))),
        (play_again_button(t, tournament.id), leaderboard_button(t, PEOPLE)),
    )


def _table_line(t: Formatter, fixture: Fixture, progress: Progress | None) -> str:
    if fixture.scores is not None:
        return t("Table {table}: finished", table=fixture.number)
    if not progress:
        return t("Table {table}: being seated", table=fixture.number)
    facts = {"channel": channel_link(progress.channel_id), "deal": progress.deal, "trick": progress.trick}
    if progress.paused:
        return t("{channel}: paused", **facts)
    return (
        t("{channel}: deal {deal}, trick {trick}", **facts) if progress.trick else t("{channel}: deal {deal}", **facts)
    )


def _ranking(t: Formatter, tournament: Tournament, notes: Mapping[int, str], room: int) -> str:
    placings = tournament.standings
    ranked = any(fixture.scores for fixture in tournament.fixtures)

    def lines(names: Mapping[int, str]) -> str:
        def line(each: Placing) -> str:
            margin = f"{each.margin:+}".replace("-", "−") if each.margin else "0"
            scored = f"**{each.rank}.** {names[each.entrant]}: **{each.points}** ({margin})"
            return t.join([scored if ranked else names[each.entrant], notes.get(each.entrant)])

        return "\n".join(map(line, placings))

    return lines(names_within(t, tournament, [each.entrant for each in placings], room - len(lines(defaultdict(str)))))


def _key(t: Formatter, tournament: Tournament) -> str:
    if not any(fixture.scores for fixture in tournament.fixtures):
        return t("Each round gives 4, 2 and 0 points by place.")
    key = t("Points, and then tricks over target, which break ties.")
    voided = sum(fixture.voided for fixture in tournament.fixtures)
    return " ".join([key, t.plural("{count} game is void.", "{count} games are void.", voided)]) if voided else key


def _picture(t: Formatter, tournament: Tournament) -> Picture:
    names = plain_names(t, tournament, (each.entrant for each in tournament.standings))
    steps = tuple(
        PodiumStep(each.rank, names[each.entrant], t.plural("{count} point", "{count} points", each.points))
        for each in tournament.standings[:STEPS]
    )
    places = (t("Place {rank}: {name}, {points}.", rank=s.rank, name=s.name, points=s.points) for s in steps)
    return Picture(PodiumScene(plain_title_of(t, tournament), steps), " ".join([t("A podium."), *places]))
