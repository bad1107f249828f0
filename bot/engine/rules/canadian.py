"""The `canadian` rules, also called 9-5-2: `classic` with three house rules built in."""

from dataclasses import replace

from bot.engine.house import with_house
from bot.engine.rules.classic import CLASSIC

CANADIAN = replace(with_house(CLASSIC, {"targets": "9-5-2", "kitty": "first", "goal": 10}), id="canadian", house=())
