"""A recipe is the C calls that one function makes for one layout of its arguments.

Checking arguments and filling in structures takes Python far longer than a small kernel runs. So
that is done once, on operands without data, and a call only puts its buffers into the structures.
"""

import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyopencl as cl

from ._library import failure, ffi, lib
from ._operand import Axis, DType, Operand, Shape, letters, loop, merged

KEPT_SCRATCH = 1 << 16  # bytes: up to here, allocating would take longer than the work
MAX_LAUNCHES = 64  # for a stack whose strides allow no single one; beyond, a packed copy is quicker
_FORMS = {"clave_view": "v", "clave_scalar": "s"}

# Every call needs these, and to look them up takes it a measurable time.
_NULL, _run_steps = ffi.NULL, lib.clave_run_steps
_handle_of, _event_of = operator.attrgetter("int_ptr"), cl.Event.from_int_ptr


class Recipe:
    """Its slots are the arguments, and then the arrays that `empty` adds."""

    def __init__(self, queue: cl.CommandQueue, on_host: bool, is_worn: bool) -> None:
        self.queue = queue
        self.context = queue.context  # which asks the driver each time
        self.on_host = on_host
        unordered = cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE
        self.in_order = not queue.properties & unordered
        self.event = ffi.new("cl_event *")
        self.math = lib.CLAVE_MATH_IEEE
        self.slots: list[Operand] = []
        self.steps: list[tuple[Any, bytes, list[Any]]] = []  # as clave_step
        self.referred: list[Any] = []  # what their pointers lead to
        self.places: list[tuple[Any, Operand]] = []  # what needs a buffer and an offset
        self.checks: list[tuple[Operand, str]] = []
        self.held_bytes = 1 << 18  # a rough figure, for the cache's bound
        self.runs_left = math.inf  # before a faster recipe would have paid for itself
        self.is_worn = is_worn  # whether this is that faster one

    def add(self, dtype: DType, shape: Shape, strides: Shape) -> Operand:
        letters(dtype)
        self.slots.append(Operand(len(self.slots), dtype, shape, strides))
        return self.slots[-1]

    def empty(self, shape: Shape, dtype: DType, by_columns: bool = False) -> Operand:
        """A new array in C's order; or a stack of matrices in Fortran's."""
        if by_columns:
            return self.empty((*shape[:-2], shape[-1], shape[-2]), dtype).T
        self.check_room(math.prod(shape) * dtype.itemsize)
        strides = [math.prod(n or 1 for n in shape[i + 1 :]) for i in range(len(shape))]
        return self.add(dtype, shape, tuple(strides))

    def check_room(self, size: int) -> None:
        device = self.queue.device
        if size > device.max_mem_alloc_size:
            raise MemoryError(
                f"an array of {size:,} bytes is needed, and {device.name} allows "
                f"{device.max_mem_alloc_size:,}"
            )

    def step(self, function: Any, *arguments: Any) -> None:
        """A call of the library. An Operand among the arguments stands for its buffer."""
        form, addresses = "", []
        for kind, value in zip(ffi.typeof(function).args[1:], arguments, strict=True):
            form += _FORMS.get(kind.cname, "e" if kind.kind == "enum" else "p")
            if form[-1] == "v":
                addresses.append(ffi.addressof(value))
            elif isinstance(value, Operand):
                value = self.place(ffi.new("clave_fft_data *"), value)
                addresses.append(ffi.addressof(value, "buffer"))
            else:
                addresses.append(ffi.new(ffi.getctype(kind, "*"), value))
            self.referred.append(value)
        self.steps.append((ffi.cast("void (*)(void)", function), form.encode(), addresses))

    def place(self, structure: Any, x: Operand) -> Any:
        self.places.append((structure, x))
        return structure

    def view(self, x: Operand, into: Any = None, **fields: int) -> Any:
        """The clave_view of an operand of three axes: batch, rows and columns."""
        view = ffi.new("clave_view *")[0] if into is None else into
        view.precision = ord(letters(x.dtype)[1])
        view.batch, view.rows, view.cols = x.shape
        view.batch_stride, view.row_stride, view.col_stride = x.strides
        for name, value in fields.items():
            setattr(view, name, value)
        return self.place(view, x)

    def batches(self, *stacks: Operand) -> list[list[Operand]]:
        """Stacks of matrices, broadcast together, as the operands of one C call or a few.

        The first is written. The others are replaced by copies if it would take too many calls.
        """
        shape = stacks[0].shape[:-2]
        stacks = tuple(x.stacked(shape) for x in stacks)
        if 0 in shape:
            return []
        *outer, batch = _by_length(stacks)
        if math.prod(axis.length for axis in outer) > MAX_LAUNCHES:
            stacks = (stacks[0], *(self.packed(x) for x in stacks[1:]))
            *outer, batch = _by_length(stacks)
        members = [
            x._replace(shape=(batch.length, *x.shape[-2:]), strides=(stride, *x.strides[-2:]))
            for x, stride in zip(stacks, batch.strides, strict=True)
        ]
        return list(loop(members, outer))

    def packed(self, x: Operand) -> Operand:
        """A copy of a stack, but for what each matrix only repeats."""
        distinct = x
        for axis in (-2, -1):
            distinct = distinct if x.strides[axis] else distinct.cut(axis, 0, 1)
        return self.copy(distinct, x.dtype).broadcast(x.shape)

    def each(
        self, operation: int, z: Operand, *inputs: Operand | None, parameter: float = 0
    ) -> Operand:
        """An operation of each.h, on inputs that are broadcast to z. Gives z."""
        named = zip("zxy", (z, *inputs), strict=False)
        operands = {name: x.broadcast(z.shape) for name, x in named if x is not None}
        axes = merged(list(operands.values()), range(z.ndim)) or [Axis(1, (0, 0, 0))]
        axes, outer = axes[: lib.CLAVE_EACH_MAX_AXES], axes[lib.CLAVE_EACH_MAX_AXES :]
        for moved in loop(list(operands.values()), outer) if z.size else ():
            problem = ffi.new("clave_each_problem *", (operation, parameter, len(axes)))
            problem.lengths = [axis.length for axis in axes]
            for k, (name, x) in enumerate(zip(operands, moved, strict=True)):
                side = getattr(problem, name)
                side.strides = [axis.strides[k] for axis in axes]
                side.offset = x.offset
                if x.slot >= 0:
                    side.type, side.bytes = ord(letters(x.dtype)[0]), x.dtype.itemsize
                    self.place(side, x)
            self.step(lib.clave_each, problem)
        return z

    def assign(self, z: Operand, x: Operand) -> Operand:
        """z[...] = x, with any cast. Gives z."""
        x = x.broadcast(z.shape)
        axes = merged((z, x), range(z.ndim))
        crosses = len(axes) in (2, 3) and abs(axes[0].strides[1]) > abs(axes[1].strides[1])
        if not (crosses and x.dtype == z.dtype and x.dtype.char in "fdFD" and z.size >= 1 << 14):
            return self.each(lib.CLAVE_EACH_COPY, z, x)
        # The library's copy transposes in tiles, which matters once the matrices are large.
        shape, strides = zip(*[*axes, Axis(1, (0, 0))][2::-1], strict=True)
        to, source = zip(*strides, strict=True)
        self.step(
            lib.clave_copy,
            self.view(x._replace(shape=shape, strides=source)),
            self.view(z._replace(shape=shape, strides=to)),
        )
        return z

    def copy(self, x: Operand, dtype: DType, by_columns: bool = False) -> Operand:
        return self.assign(self.empty(x.shape, dtype, by_columns), x)

    def cast(self, x: Operand, dtype: DType) -> Operand:
        """x itself, or a copy of that type whose axes lie in the same order."""
        if x.dtype == dtype:
            return x
        order = sorted(range(x.ndim), key=lambda a: -abs(x.strides[a]))
        return self.copy(x.permuted(order), dtype).permuted(np.argsort(order).tolist())

    def require(self, info: Operand, message: str, *results: Operand) -> None:
        """Where a member's `info` is not 0, raises LinAlgError. That would take a wait, so on the
        device it fills the member's results with NaN."""
        if self.on_host:
            self.checks.append((self.slots[info.slot], message))
        else:
            for x in results:
                self.each(lib.CLAVE_EACH_SPOIL, x, info)

    def finish(self, arguments: int, results: Sequence[Operand]) -> None:
        """Decides which slots each run allocates, and fills in the others for good."""
        self.results = [x.slot for x in results]
        wanted = {*self.results, *(info.slot for info, _ in self.checks)}
        self.own_places = [0, 0] * (len(self.slots) - arguments)
        self.fresh: list[tuple[int, int]] = []
        self.kept: dict[int, cl.Buffer] = {}
        for x in self.slots[arguments:]:
            size = x.size * x.dtype.itemsize
            # Only on a queue that is in order do runs take turns with their scratch.
            if 0 < size <= KEPT_SCRATCH and self.in_order and x.slot not in wanted:
                self.kept[x.slot] = cl.Buffer(self.context, cl.mem_flags.READ_WRITE, size)
                self.held_bytes += size
            elif size:
                self.fresh.append((x.slot, size))
        places = []
        for structure, x in self.places:
            if x.slot in self.kept:
                structure.buffer, structure.offset = self.kept[x.slot].int_ptr, x.offset
            else:
                fields = ffi.addressof(structure, "buffer"), ffi.addressof(structure, "offset")
                places.append((*fields, x.slot, x.offset, x.dtype.itemsize))
        self.referred += ffi.new("clave_place[]", places), ffi.new("clave_step[]", self.steps)
        header = self.queue.int_ptr, self.math, self.in_order, len(places), len(self.steps)
        self.native = ffi.new("clave_steps *", (*header, *self.referred[-2:]))
        self.held_bytes += len(self.steps) << 12

    def enqueue(self, arrays: list[int], waits: list[cl.Event]) -> list[cl.Event]:
        """Runs the steps on a buffer and an offset for each slot. Gives the events to follow."""
        if not self.steps:
            return waits
        handles = list(map(_handle_of, waits)) if waits else _NULL
        if status := _run_steps(self.native, arrays, len(waits), handles, self.event):
            raise failure(status)
        return [_event_of(self.event[0], False)]


def _by_length(stacks: Sequence[Operand]) -> list[Axis]:
    axes = merged(stacks, range(stacks[0].ndim - 2))
    return sorted(axes) or [Axis(1, (0,) * len(stacks))]
