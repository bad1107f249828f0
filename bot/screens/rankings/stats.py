"""One person's figures."""

from bot.model.standings import RANKED_AFTER, HeadToHead, HitRate, Stats
from bot.model.venue import Venue
from bot.pictures.scenes import RatingScene
from bot.screens.controls import Verb, control
from bot.screens.next_steps import ways_to_play
from bot.screens.rankings.luck_and_skill import luck_and_skill_parts
from bot.screens.screen import Button, Choice, Picture, Screen, Select, plain, screen
from bot.text.catalogue import N_
from bot.text.formatter import Formatter
from bot.text.markup import small
from bot.text.names import as_players, escaped_name, escaped_names, plain_name_of

HIGH_TARGET = 10  # a target this high can only be a binding bid, and all such share one line


def stats_screen(
    t: Formatter,
    user_id: int,
    name: str,
    stats: Stats,
    venue: Venue,
    *,
    own: bool = True,
    met: HeadToHead | None = None,
) -> Screen:
    """Returns one person's figures for this season.

    If they are not the reader's `own`, they end with the reader's record against that person, which is `met`.
    """
    names = escaped_names(t, {rival.user_id: rival.name for rival in stats.rivals} | {user_id: name})
    has_results = stats.targets or stats.limits.tries or stats.abandoned or stats.nights.tries
    if not has_results:
        return plain(t("{name} has no results here this season yet.", name=names[user_id]), ways_to_play(t, venue))
    rivals = [
        # Translators: in how many games the player finished ahead of {name}, and in how many behind.
        t.plural(
            "Finished ahead of {name} in {count} game, and behind in {behind}",
            "Finished ahead of {name} in {count} games, and behind in {behind}",
            rival.ahead,
            name=names[rival.user_id],
            behind=rival.behind,
        )
        for rival in stats.rivals
    ]
    streak = t("Wins in a row: {now} (best: {best})", now=stats.streak, best=stats.best_streak)
    notes = [t("These figures cover this season's games here, against people and against computers.")]
    if stats.luck_and_skill.skill_deals:
        notes.append(t("Skill is about how you play the cards, not how you bid."))
    if stats.auctions.tries:
        notes.append(t("When everyone passes, the player on the dealer's left counts as having won the bidding."))
    return plain(  # with no frame, which would make most lines wrap on a phone
        f"### {names[user_id]}",
        *luck_and_skill_parts(t, stats.luck_and_skill, None if own else names[user_id]),
        *_deal_rate_lines(t, stats),
        t("Deals left unfinished: {count}", count=stats.abandoned) if stats.abandoned else None,
        # Translators: {rate} is such as "3 of 5 (60%)".
        t("Games won: {rate}", rate=_rate(t, stats.wins)),
        streak if stats.wins.tries else None,
        # Translators: {rate} is such as "3 of 5 (60%)".
        t("Tournaments won: {rate}", rate=_rate(t, stats.nights)) if stats.nights.tries else None,
        _rating_line(t, stats) if stats.rated_games else None,
        "\n" + t("**{name} against each opponent**", name=names[user_id]) if rivals else None,
        *rivals,
        None if own else "\n" + _head_to_head(t, names[user_id], met),
        small(" ".join(notes)),
        # Translators: a button that shows how a player's rating has changed.
        (Button(t("Rating chart"), control(Verb.RATING_CHART, user_id)),) if stats.rated_games and t.pictures else None,
        _rival_select(t, stats) if own and stats.partners else None,
    )


def rating_chart_screen(t: Formatter, stats: Stats) -> Screen:
    """Returns the chart of one person's rating this season."""
    if not stats.rated_games:  # the season has ended, or their games were voided, since the button was drawn
        # Translators: the answer to the button "Rating chart".
        return plain(t("This player has no rating this season."))
    first, now = stats.ratings[0], stats.ratings[-1]
    alt = t("A chart of the rating, which went from {first:.0f} to {now:.0f}.", first=first, now=now)
    return plain(_rating_line(t, stats), Picture(RatingScene(stats.ratings), alt, lambda: alt) if t.pictures else alt)


def head_to_head_screen(t: Formatter, met: HeadToHead | None) -> Screen:
    """Returns the reader's record against one other player. `met` is None if they have not shared a table."""
    return screen(_head_to_head(t, escaped_name(t, met.name) if met else "", met))


def _head_to_head(t: Formatter, name: str, met: HeadToHead | None) -> str:
    if not met:
        # Translators: "them" is one player.
        return t("You have not played against them this season.")
    lines = [
        t("**You and {name}**", name=name),
        t("Deals together: {count}", count=met.deals),
        t("Targets made: you {yours}, {name} {theirs}", name=name, yours=met.pluses[0], theirs=met.pluses[1]),
    ]
    if met.games:
        ahead, behind = met.ahead
        lines += [
            t("Games together: {count}", count=met.games),
            t("Wins: you {yours}, {name} {theirs}", name=name, yours=met.wins[0], theirs=met.wins[1]),
            # Translators: {name} is the other player, and the rest are numbers of games.
            t(
                "Of those games, you finished ahead of {name} in {ahead}, behind in {behind}, and tied in {level}.",
                name=name,
                ahead=ahead,
                behind=behind,
                level=met.games - ahead - behind,
            ),
        ]
    return "\n".join(lines)


def _rival_select(t: Formatter, stats: Stats) -> Select:
    rivals = as_players(stats.partners)
    choices = tuple(Choice(plain_name_of(t, rivals, place), str(rival.user_id)) for place, rival in enumerate(rivals))
    # Translators: the prompt of a drop-down menu of names.
    return Select(control(Verb.RIVAL), t("Compare with a player"), choices)


def _deal_rate_lines(t: Formatter, stats: Stats) -> list[str]:
    """Returns how often they made each target, kept a misère limit and won an auction.

    Whatever they have never tried is left out, since most people play one rule set.
    """
    high = HitRate.total(rate for target, rate in stats.targets.items() if target >= HIGH_TARGET)
    usual = sorted((target for target in stats.targets if target < HIGH_TARGET), reverse=True)
    lines = [
        # Translators: {rate} is such as "3 times out of 5 (60%)".
        (N_("Made a target of {target} or more tricks: {rate}"), HIGH_TARGET, high),
        # Translators: {rate} is such as "3 times out of 5 (60%)".
        *((N_("Made a target of {target} tricks: {rate}"), target, stats.targets[target]) for target in usual),
        # Translators: {rate} is such as "3 times out of 5 (60%)".
        (N_("Misère: stayed within the limit {rate}"), None, stats.limits),
        # Translators: {rate} is such as "3 times out of 5 (60%)".
        (N_("Won the bidding: {rate}"), None, stats.auctions),
    ]
    return [t(line, target=target, rate=_times(t, rate)) for line, target, rate in lines if rate.tries]


def _times(t: Formatter, rate: HitRate) -> str:
    # Translators: how often something succeeded, out of so many attempts.
    return t.plural(
        "{count} time out of {tries} ({share:.0%})",
        "{count} times out of {tries} ({share:.0%})",
        rate.hits,
        tries=rate.tries,
        share=rate.hits / rate.tries,
    )


def _rate(t: Formatter, rate: HitRate) -> str:
    if not rate.tries:
        # Translators: follows "Games won:".
        return t("none yet")
    # Translators: successes out of attempts, such as "3 of 5 (60%)".
    return t("{hits} of {tries} ({share:.0%})", hits=rate.hits, tries=rate.tries, share=rate.hits / rate.tries)


def _rating_line(t: Formatter, stats: Stats) -> str:
    games = stats.rated_games
    # Translators: a number that rises with wins and falls with losses, as in chess.
    line = t.plural(
        "Rating: {now:.0f} after {count} game", "Rating: {now:.0f} after {count} games", games, now=stats.ratings[-1]
    )
    # Translators: follows "Rating: 1040 after 2 games,". {games} is always 5.
    return line + (", " + t("not ranked until {games} games", games=RANKED_AFTER) if games < RANKED_AFTER else "")
