"""Runs a function's recipe on real arrays: finds it in a bounded cache, sends NumPy arrays to the
device and back, and keeps the events of PyOpenCL's."""

import atexit
import itertools
import threading
import time
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import numpy as np
import pyopencl as cl
from numpy.typing import ArrayLike, NDArray
from pyopencl.array import Array

from . import _device
from ._library import UnsupportedError, lib
from ._operand import Operand
from ._recipe import Recipe

if TYPE_CHECKING:
    from typing_extensions import TypeVar as TypeVarWithDefault

    A = TypeVarWithDefault("A", NDArray[Any], Array, default=NDArray[Any])
else:
    A = TypeVar("A")

Like: TypeAlias = A | Sequence[Any]  # an argument that the result takes after
Other: TypeAlias = A | ArrayLike  # and one that may be on the host all the same
Writer = Callable[..., Operand | tuple[Operand, ...]]

CACHE_BYTES = 1 << 28
EXIT_SECONDS = 30  # a queue may be waiting for a user event that nobody will set

_READ_WRITE = cl.mem_flags.READ_WRITE
_Buffer, _new = cl.Buffer, object.__new__
_clock = itertools.count()


class _Entry:
    """A recipe's structures serve one thread at a time, for as long as it takes to enqueue."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.used = next(_clock)
        self.recipe: Recipe | None = None
        self.models: dict[int, dict[str, Any]] = {}  # the attributes of new results, by slot
        self.held_bytes = 0


class _Cache:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.door = threading.RLock()  # for new entries, until the interpreter exits
        self.entries: dict[Hashable, _Entry] = {}
        self.held_bytes = 0

    def add(self, key: Hashable) -> _Entry:
        with self.door, self.lock:
            return self.entries.setdefault(key, _Entry())

    def weigh(self, key: Hashable, entry: _Entry, held_bytes: int) -> None:
        """Past the bound, the least recently used go, down to three quarters. The newest stays."""
        with self.lock:
            if self.entries.get(key) is not entry:
                return
            self.held_bytes += held_bytes - entry.held_bytes
            entry.held_bytes = held_bytes
            if self.held_bytes > CACHE_BYTES:
                for old in sorted(self.entries, key=lambda key: self.entries[key].used)[:-1]:
                    if self.held_bytes > CACHE_BYTES * 3 // 4:
                        self.held_bytes -= self.entries.pop(old).held_bytes

    def clear(self) -> None:
        with self.lock:
            self.entries, self.held_bytes = {}, 0


cache = _Cache()


def clear_cache() -> None:
    """Releases the plans, kernels and workspace that Clave keeps. Later calls make them anew."""
    _device.start()
    cache.clear()
    lib.clave_teardown()


def run(writer: Writer, arguments: Sequence[Any], *options: Hashable) -> Any:
    """Gives the result, or the results, of `writer(recipe, *operands, *options)`.

    A small call on device arrays is bound by these lines, so they make few calls of their own."""
    _device.start()
    parts: list[Any] = [writer, options]  # of the key
    places: list[int] = []  # each slot's buffer and offset
    waits: list[cl.Event] = []
    buffers: dict[int, Any] = {}  # by slot; at first, the NumPy arrays that are to be sent
    queue = allocator = None
    for x in arguments:
        if isinstance(x, Array):
            waits += x.events
            if queue is None:
                queue, allocator = x.queue, x.allocator
            handle = getattr(x.base_data, "int_ptr", 0)
            if x.offset or not handle:
                _check_place(x)
            places += handle, x.offset
        else:
            x = buffers[len(places) // 2] = _dense(x)
            places += 0, 0
        parts += x.dtype, x.shape, x.strides
    on_host = len(buffers) == len(arguments)
    if on_host:
        queue = _device.get_queue()
    elif queue is None:
        raise ValueError("none of the arrays has a queue: give one x.with_queue(queue)")

    parts += queue.int_ptr, on_host
    key = tuple(parts)
    entry = cache.entries.get(key) or cache.add(key)
    entry.used = next(_clock)
    with entry.lock:
        recipe = entry.recipe
        if recipe is None or recipe.runs_left <= 0:
            recipe = Recipe(queue, on_host, is_worn=recipe is not None)
            arrays = [buffers.get(slot, x) for slot, x in enumerate(arguments)]
            try:
                _write(entry, recipe, writer, arrays, options)
            finally:
                cache.weigh(key, entry, recipe.held_bytes)
        recipe.runs_left -= 1
        places += recipe.own_places
        for slot in buffers:
            if buffers[slot].size:
                buffers[slot] = _upload(recipe, buffers[slot])
                places[2 * slot] = buffers[slot].int_ptr
        for slot, size in recipe.fresh:
            # A pool hands a block out again at once, so scratch is safe there only in order.
            if allocator is not None and (recipe.in_order or slot in recipe.results):
                buffers[slot] = allocator(size)
            else:
                buffers[slot] = _Buffer(recipe.context, _READ_WRITE, size)
            places[2 * slot] = buffers[slot].int_ptr
        events = recipe.enqueue(places, waits)

    if on_host:
        return _bring_back(recipe, buffers, events)
    given = []
    for slot in recipe.results:
        if slot in entry.models:  # a copy of the model: the constructor alone would take too long
            x = _new(Array)
            x.__dict__ = attributes = entry.models[slot].copy()
            attributes["queue"], attributes["allocator"] = queue, allocator
            attributes["events"], attributes["base_data"] = events.copy(), buffers.get(slot)
        else:
            x = arguments[slot]
            # Ours follow the earlier events, so they replace those; add_event would wait for some.
            x.events[:] = [e for e in x.events if e not in waits] + events
        given.append(x)
    return given[0] if len(given) == 1 else given


def _check_place(x: Array) -> None:
    if x.size and not isinstance(x.base_data, cl.MemoryObjectHolder):
        raise UnsupportedError("Clave takes arrays in buffers, not in SVM")
    if x.size and x.offset % x.dtype.itemsize:
        raise UnsupportedError("an array's offset is no multiple of its element's size")


def _bring_back(recipe: Recipe, buffers: dict[int, Any], events: list[cl.Event]) -> Any:
    for info, failure in recipe.checks:
        if _download(recipe.queue, info, buffers, events).any():
            raise np.linalg.LinAlgError(failure)
    given = [_download(recipe.queue, recipe.slots[s], buffers, events) for s in recipe.results]
    return given[0] if len(given) == 1 else given


def _dense(array_like: Any) -> NDArray[Any]:
    x = np.asarray(array_like)
    return x if x.flags.forc and x.dtype.isnative else x.astype(x.dtype.newbyteorder("="), "K")


def _write(
    entry: _Entry, recipe: Recipe, writer: Writer, arrays: list[Any], options: tuple[Hashable, ...]
) -> None:
    operands = []
    for x in arrays:
        strides = [s if n > 1 else 0 for n, s in zip(x.shape, x.strides, strict=True)]
        size = x.dtype.itemsize or 1
        operands.append(recipe.add(x.dtype, x.shape, tuple(s // size for s in strides)))
        if any(s % size for s in strides):
            raise UnsupportedError("an array's strides are no multiples of its element's size")
    written = writer(recipe, *operands, *options)
    results = [written] if isinstance(written, Operand) else written
    recipe.finish(len(arrays), results)
    entry.recipe = recipe
    entry.models = {
        slot: vars(Array(recipe.queue, x.shape, x.dtype, data=NotImplemented))
        for slot, x in enumerate(recipe.slots)
        if slot in recipe.results and slot >= len(arrays) and not recipe.on_host
    }


def _upload(recipe: Recipe, x: NDArray[Any]) -> cl.Buffer:
    recipe.check_room(x.nbytes)
    flags = _READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    return cl.Buffer(recipe.context, flags, hostbuf=x.ravel("K").view(np.uint8))


def _download(
    queue: cl.CommandQueue, x: Operand, buffers: dict[int, Any], events: list[cl.Event]
) -> Any:
    result = np.empty(x.shape, x.dtype)
    if result.size:
        cl.enqueue_copy(queue, result.ravel().view(np.uint8), buffers[x.slot], wait_for=events)
    return result if result.ndim else result[()]


@atexit.register
def _settle() -> None:
    """A driver that is still compiling or running a kernel crashes the process's exit. So this lets
    the calls in progress end, keeps their locks from daemon threads, and waits for the queues."""
    if _device.is_forked():
        return
    cache.door.acquire()
    entries = list(cache.entries.values())
    for entry in entries:
        entry.lock.acquire()
    deadline = time.monotonic() + EXIT_SECONDS
    for queue in {entry.recipe.queue for entry in entries if entry.recipe}:
        marker = cl.enqueue_marker(queue)
        queue.flush()
        while marker.command_execution_status > 0 and time.monotonic() < deadline:
            time.sleep(0.001)
