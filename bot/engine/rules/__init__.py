"""The rule sets, by id. The first is the default."""

from bot.engine.rules.auction import AUCTION
from bot.engine.rules.classic import CLASSIC

RULE_SETS = {rules.id: rules for rules in (AUCTION, CLASSIC)}
DEFAULT_RULES = next(iter(RULE_SETS))
