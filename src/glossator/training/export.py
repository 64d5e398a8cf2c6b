"""From a torch network to the graphs that run it: in place during training, and as ONNX afterwards."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper
from onnxruntime.quantization import quantize_dynamic
from torch import nn

from glossator.models.graphs import INT8, Graph

_WORTH_HALVING = 1024  # weights in a tensor


def as_graph(network: nn.Module) -> Graph:
    """The network behind the interface of its exported graph. Inputs are passed in the order given."""

    def run(inputs: Mapping[str, NDArray[Any]]) -> Sequence[NDArray[Any]]:
        device = next(chain(network.parameters(), network.buffers())).device
        with torch.no_grad():
            outputs = network(*(torch.as_tensor(array, device=device) for array in inputs.values()))
        return [output.cpu().numpy() for output in (outputs if isinstance(outputs, tuple) else [outputs])]

    return run


def export(
    network: nn.Module,
    example: Mapping[str, NDArray[Any]],
    free_axes: Mapping[str, int],
    path: Path,
    int8: bool = False,
) -> None:
    """Write the network as ONNX. The first `free_axes[name]` axes of each input may have any size.

    `int8` adds a twin with 8-bit weights, which runs about twice as fast on a CPU.
    """
    with warnings.catch_warnings(action="ignore"):  # the tracer warns of itself; tests compare its result with torch
        torch.onnx.export(
            network.cpu().eval(),
            tuple(map(torch.as_tensor, example.values())),
            path,
            input_names=list(example),
            dynamic_axes={name: {axis: f"{name}_{axis}" for axis in range(free_axes[name])} for name in example},
            opset_version=18,
            dynamo=False,  # tracing keeps an LSTM as one operator over any length
        )
    if int8:
        _quantise(path, path.with_suffix(INT8))
        _store_as_half(path.with_suffix(INT8))
    _store_as_half(path)


def _quantise(source: Path, target: Path) -> None:
    logging.disable(logging.WARNING)  # it advises a preparation that only graphs of other kinds need
    try:
        # The reduced range keeps sums from overflowing on processors without VNNI.
        quantize_dynamic(source, target, ["LSTM", "MatMul"], per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)


def _store_as_half(path: Path) -> None:
    """Halve the file. ONNX Runtime folds the casts when it loads the graph, and computes in full precision."""
    model = onnx.load(path)
    graph = model.graph
    for tensor in graph.initializer:
        weights = numpy_helper.to_array(tensor)
        if weights.dtype == np.float32 and weights.size >= _WORTH_HALVING:
            name = tensor.name
            tensor.CopyFrom(numpy_helper.from_array(weights.astype(np.float16), f"{name}.half"))
            graph.node.insert(0, onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(model, path)
