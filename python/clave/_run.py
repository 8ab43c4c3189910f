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
    """Gives the result, or the results, of `writer(recipe, *operands, *options)`."""
    _device.start()
    arrays, waits, layouts = [], [], []
    queue = allocator = None
    on_host = True
    for x in arguments:
        if isinstance(x, Array):
            on_host = False
            waits += x.events
            if queue is None:
                queue, allocator = x.queue, x.allocator
        else:
            x = _dense(x)
        arrays.append(x)
        layouts.append((x.dtype, x.shape, x.strides))
    if on_host:
        queue = _device.get_queue()
    elif queue is None:
        raise ValueError("none of the arrays has a queue: give one x.with_queue(queue)")

    key = (writer, queue.int_ptr, on_host, options, *layouts)
    entry = cache.entries.get(key) or cache.add(key)
    entry.used = next(_clock)
    with entry.lock:
        recipe = entry.recipe
        if recipe is None or recipe.runs_left <= 0:
            recipe = Recipe(queue, on_host, is_worn=recipe is not None)
            try:
                _write(entry, recipe, writer, arrays, options)
            finally:
                cache.weigh(key, entry, recipe.held_bytes)
        recipe.runs_left -= 1
        buffers, places = _locate(recipe, arrays)
        for slot, size in recipe.fresh:
            # A pool hands a block out again at once, so scratch is safe there only in order.
            if allocator is not None and (recipe.in_order or slot in recipe.results):
                buffers[slot] = allocator(size)
            else:
                buffers[slot] = cl.Buffer(recipe.context, _READ_WRITE, size)
            places[2 * slot] = buffers[slot].int_ptr
        events = recipe.enqueue(places, waits)

    if on_host:
        for info, failure in recipe.checks:
            if _download(queue, info, buffers, events).any():
                raise np.linalg.LinAlgError(failure)
        given = [_download(queue, recipe.slots[slot], buffers, events) for slot in recipe.results]
        return given[0] if len(given) == 1 else given

    given = []
    for slot in recipe.results:
        if slot < len(arrays):
            x = arrays[slot]
            # Ours follow the earlier events, so they replace those; add_event would wait for some.
            x.events[:] = [e for e in x.events if e not in waits] + events
        else:
            x = object.__new__(
                Array
            )  # a copy of the model: the constructor alone would take too long
            x.__dict__ = entry.models[slot].copy()
            x.queue, x.allocator, x.events = queue, allocator, events.copy()
            x.base_data = buffers.get(slot)
        given.append(x)
    return given[0] if len(given) == 1 else given


def _locate(recipe: Recipe, arrays: list[Any]) -> tuple[dict[int, Any], list[int]]:
    """The buffers that NumPy's arrays are sent to; and each slot's handle and offset."""
    buffers, places = {}, [0, 0] * len(recipe.slots)
    for slot, x in enumerate(arrays):
        if not x.size:
            continue
        if not isinstance(x, Array):
            buffers[slot] = _upload(recipe, x)
            places[2 * slot] = buffers[slot].int_ptr
            continue
        data, offset = x.base_data, x.offset
        if not isinstance(data, cl.MemoryObjectHolder):
            raise UnsupportedError("Clave takes arrays in buffers, not in SVM")
        places[2 * slot] = data.int_ptr
        if offset:
            if offset % x.dtype.itemsize:
                raise UnsupportedError("an array's offset is no multiple of its element's size")
            places[2 * slot + 1] = offset
    return buffers, places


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
