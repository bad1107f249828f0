"""The `polish` rules: each player names each of six contracts once, on seeing six cards. The best total wins."""

from bot.engine.cards import NoSuit, Suit
from bot.engine.exchange import Exchanging, LapsingWithoutTrump, OwingTrades
from bot.engine.house import DUTY
from bot.engine.phases import Discarding, MajorBySeat, NamingTrump, PlayingTricks, TakingKitty
from bot.engine.ruleset import Goal, RuleSet, Unit

POLISH = RuleSet(
    id="polish",
    phases=(
        MajorBySeat(from_dealer=1),
        OwingTrades(),
        NamingTrump(),
        LapsingWithoutTrump(),
        Exchanging(optional=True),
        TakingKitty(),
        Discarding(),
        PlayingTricks(),
    ),
    unit=Unit.TRICKS,
    goal=Goal(deals=18),
    trumps=(*Suit, NoSuit.NO_TRUMP, NoSuit.MISERE),
    each_trump_once=True,
    first_look=6,
    exchange=True,
    house_rules=(DUTY,),
)
