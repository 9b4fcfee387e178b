"""A network's hidden layer as one SIMD value. numba doesn't vectorise loops this short by itself."""

from functools import partial
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import float32, types
from numba.extending import models, register_model

from spades.bots.expert.kernel.jit import instruction
from spades.bots.expert.kernel.records import HIDDEN

_VECTOR = ir.VectorType(ir.FloatType(), HIDDEN)


class _Lanes(types.Type):
    pass


_LANES = _Lanes("lanes")
register_model(_Lanes)(partial(models.PrimitiveModel, be_type=_VECTOR))


@instruction
def load(_context: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        data = context.make_array(row)(context, builder, args[0]).data
        return builder.load(builder.bitcast(data, _VECTOR.as_pointer()), align=4)

    return _LANES(row), emit


@instruction
def add(_context: Any, _one: Any, _other: Any) -> Any:
    return _LANES(_LANES, _LANES), lambda _, builder, __, args: builder.fadd(*args)


@instruction
def rectified_dot(_context: Any, _hidden: Any, _weights: Any) -> Any:
    """sum(max(hidden, 0) * weights)"""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        (hidden, weights), zeros, zero = args, _VECTOR(None), _VECTOR.element(0)
        rectified = builder.select(builder.fcmp_ordered(">", hidden, zeros), hidden, zeros)
        signature = ir.FunctionType(zero.type, [zero.type, _VECTOR])
        total = builder.module.declare_intrinsic(f"llvm.vector.reduce.fadd.v{HIDDEN}f32", fnty=signature)
        return builder.call(total, [zero, builder.fmul(rectified, weights)], fastmath=("reassoc",))

    return float32(_LANES, _LANES), emit
