"""One person's figures."""

from bot.model.standings import RANKED_AFTER, HeadToHead, HitRate, Stats
from bot.pictures.scenes import RatingScene
from bot.screens.controls import Verb, control
from bot.screens.screen import Choice, Picture, Screen, Select, plain, screen
from bot.text.catalogue import N_
from bot.text.formatter import Formatter
from bot.text.markup import small
from bot.text.names import as_players, escaped_name, escaped_names, plain_name_of

HIGH_TARGET = 10  # a target this high can only be a binding bid, and all such share one line


def stats_screen(
    t: Formatter, user_id: int, name: str, stats: Stats, *, own: bool = True, met: HeadToHead | None = None
) -> Screen:
    """Returns one person's figures for this season.

    If they are not the reader's `own`, they end with the reader's record against that person, which is `met`.
    """
    names = escaped_names(t, {rival.user_id: rival.name for rival in stats.rivals} | {user_id: name})
    has_results = stats.targets or stats.limits.tries or stats.abandoned or stats.nights.tries
    if not has_results:
        return plain(t("{name} has no results here this season yet.", name=names[user_id]))
    rivals = [
        t("{name}: ahead {ahead}, behind {behind}", name=names[rival.user_id], ahead=rival.ahead, behind=rival.behind)
        for rival in stats.rivals
    ]
    streak = t("Winning streak: {now} now, {best} at best", now=stats.streak, best=stats.best_streak)
    notes = [t("This season, on all of this server's leaderboards together.")]
    if stats.auctions.tries:
        notes.append(t("A forced bid wins its auction."))
    return screen(
        f"### {names[user_id]}",
        *_deal_rate_lines(t, stats),
        t("Deals abandoned: {count}", count=stats.abandoned) if stats.abandoned else None,
        t("Games won: {rate}", rate=_rate(t, stats.wins)),
        streak if stats.wins.tries else None,
        t("Card nights won: {rate}", rate=_rate(t, stats.nights)) if stats.nights.tries else None,
        "\n" + t("**Head to head**") if rivals else None,
        *rivals,
        *(_rating_parts(t, stats) if stats.rated_games else ()),
        None if own else "\n" + _head_to_head(t, names[user_id], met),
        small(" ".join(notes)),
        _rival_select(t, stats) if own and stats.partners else None,
    )


def head_to_head_screen(t: Formatter, met: HeadToHead | None) -> Screen:
    """Returns the reader's record against one other player. `met` is None if they have not shared a table."""
    return screen(_head_to_head(t, escaped_name(t, met.name) if met else "", met))


def _head_to_head(t: Formatter, name: str, met: HeadToHead | None) -> str:
    if not met:
        return t("You have not shared a table with them this season.")
    lines = [
        t("**You and {name}**", name=name),
        t("Deals together: {count}", count=met.deals),
        t("Pluses: {yours} to you, {theirs} to them", yours=met.pluses[0], theirs=met.pluses[1]),
    ]
    if met.games:
        ahead, behind = met.ahead
        lines += [
            t("Games together: {count}", count=met.games),
            t("Wins: {yours} to you, {theirs} to them", yours=met.wins[0], theirs=met.wins[1]),
            t(
                "You: ahead {ahead}, behind {behind}, level {level}",
                ahead=ahead,
                behind=behind,
                level=met.games - ahead - behind,
            ),
        ]
    return "\n".join(lines)


def _rival_select(t: Formatter, stats: Stats) -> Select:
    rivals = as_players(stats.partners)
    choices = tuple(Choice(plain_name_of(t, rivals, place), str(rival.user_id)) for place, rival in enumerate(rivals))
    return Select(control(Verb.RIVAL), t("Your record against a player"), choices)


def _deal_rate_lines(t: Formatter, stats: Stats) -> list[str]:
    """Returns how often they made each target, kept a misère limit and won an auction.

    Whatever they have never tried is left out, since most people play one rule set.
    """
    high = HitRate.total(rate for target, rate in stats.targets.items() if target >= HIGH_TARGET)
    usual = sorted((target for target in stats.targets if target < HIGH_TARGET), reverse=True)
    lines = [
        (N_("Made a bid of {target} or more: {rate}"), HIGH_TARGET, high),
        *((N_("Made {target}: {rate}"), target, stats.targets[target]) for target in usual),
        (N_("Misère limit kept: {rate}"), None, stats.limits),
        (N_("Auctions won: {rate}"), None, stats.auctions),
    ]
    return [t(line, target=target, rate=_rate(t, rate)) for line, target, rate in lines if rate.tries]


def _rate(t: Formatter, rate: HitRate) -> str:
    if not rate.tries:
        return t("none yet")
    return t("{hits} of {tries} ({share:.0%})", hits=rate.hits, tries=rate.tries, share=rate.hits / rate.tries)


def _rating_parts(t: Formatter, stats: Stats) -> tuple[str, Picture | None]:
    first, now = stats.ratings[0], stats.ratings[-1]
    games = stats.rated_games
    line = t.plural(
        "**Rating {now:.0f}** after {count} game", "**Rating {now:.0f}** after {count} games", games, now=now
    )
    provisional = ", " + t("ranked after {games}", games=RANKED_AFTER) if games < RANKED_AFTER else ""
    alt = t("A chart of the rating, which went from {first:.0f} to {now:.0f}.", first=first, now=now)
    return f"\n{line}{provisional}", Picture(RatingScene(stats.ratings), alt) if t.pictures else None
