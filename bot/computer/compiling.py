"""How `hard` is compiled: without the GIL, and cached on disk where there is somewhere to write."""

from collections.abc import Callable
from hashlib import sha256
from inspect import getmembers, isfunction
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.core.cgutils import false_bit
from numba.extending import intrinsic, overload, register_jitable
from numpy.typing import NDArray

from bot.computer import bits, evaluation, misere

Floats = NDArray[np.float32]
Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code allocates nothing (callers pass the arrays in), so numba's reference counting is switched off.
# Sums may be reordered, which lets the networks use vector instructions.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "fastmath": {"reassoc", "nsz", "contract"}}


def _source_digest() -> str:
    """Returns a hash of every source file in this package, so that any edit invalidates the cache."""
    sources = sorted(Path(bits.__file__).parent.rglob("*.py"))
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]


_DIGEST = _source_digest()


def compiled(function: Function) -> Function:
    """Decorates a function that Python calls, to run it compiled."""
    # numba would miss an edit to a callee in another file. It names cache files after the function, so rename that.
    function.__qualname__ += f"_{_DIGEST}"
    try:
        return cast(Function, njit(nogil=True, cache=True, **_OPTIONS)(function))
    except RuntimeError:  # no cache directory is writable
        return cast(Function, njit(nogil=True, **_OPTIONS)(function))


def inner(function: Function) -> Function:
    """Decorates a function that compiled code calls. Called from Python, it runs uncompiled."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Decorates a function as `inner` does, and inlines it. For small ones that run for every card of a rollout."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def _as_instruction(function: Callable[[int], int], build: Callable[[Any, Any], Any]) -> None:
    """Makes compiled code run the instructions that `build` emits wherever it calls `function`.

    numba has no `int.bit_count` or `int.bit_length`, but the processor has both.
    """

    def typed(_context: Any, pile: Any) -> Any:
        return types.int64(types.int64), lambda _context, builder, _signature, arguments: build(builder, arguments[0])

    instruction = intrinsic(typed)
    overload(function, strict=False, jit_options=_OPTIONS)(lambda pile: lambda pile: instruction(pile))


_as_instruction(bits.count, lambda builder, pile: builder.ctpop(pile))
_as_instruction(bits.lowest, lambda builder, pile: builder.cttz(pile, false_bit))
_as_instruction(bits.highest, lambda builder, pile: builder.sub(pile.type(63), builder.ctlz(pile, false_bit)))

# These modules do not import numba, so that `normal` can use them without it. They are registered here instead.
for _function in (bits.suit_of, bits.whole_suit, bits.trump_cards, bits.holding, bits.bottom):
    inlined(_function)
for _module in (evaluation, misere):
    for _, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            inner(_function)
