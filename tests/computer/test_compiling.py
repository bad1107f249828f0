from numba.core import caching

from bot.computer import bits
from bot.computer.compiling import compiled


def ends_and_size(pile):
    return bits.lowest(pile), bits.highest(pile), bits.count(pile)


def test_code_still_compiles_when_no_cache_directory_is_writable(monkeypatch):
    def refuse(_locator):
        raise PermissionError

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    uncached = compiled(ends_and_size)
    assert uncached.stats.cache_path is None
    for pile in (1, 0b10110, bits.WHOLE_DECK):
        assert uncached(pile) == ends_and_size(pile)
