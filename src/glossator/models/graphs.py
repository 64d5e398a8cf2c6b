"""Run a model's ONNX graphs, on the CPU or a GPU."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from glossator.errors import GlossatorError, ModelError
from glossator.models.folder import Device

Graph = Callable[[Mapping[str, NDArray[Any]]], Sequence[NDArray[Any]]]
"""Named inputs to outputs. ONNX Runtime provides it at run time, and torch during training."""
INT8 = ".int8.onnx"
"""The suffix of a graph's faster twin, whose operators exist for the CPU only."""
_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


def load_graph(path: Path, device: Device = "cpu") -> Graph:
    import onnxruntime  # slow to import, and training does not need it

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    # Documents, not operators, are spread over the cores. Threads would also make results hang on their number.
    options.intra_op_num_threads = 1
    providers: list[Any] = [_CPU]
    if device == "cuda":
        if _CUDA not in onnxruntime.get_available_providers():
            raise GlossatorError(
                "--device cuda: this ONNX Runtime has no GPU provider; "
                'run pip uninstall onnxruntime, then pip install "onnxruntime-gpu[cuda,cudnn]"'
            )
        with redirect_stdout(sys.stderr):  # it prints what it misses
            onnxruntime.preload_dlls()  # finds the CUDA libraries that pip installed
        providers.insert(0, (_CUDA, {"use_tf32": 0}))
    elif path.with_suffix(INT8).exists():
        path = path.with_suffix(INT8)
    try:
        session = onnxruntime.InferenceSession(path, options, providers=providers, enable_fallback=False)
    except Exception as error:  # ONNX Runtime's errors share no base class
        fault = "cannot be loaded on the GPU" if device == "cuda" else "missing or damaged"
        raise ModelError(f"{path}: {fault} ({str(error).splitlines()[0]})") from error
    if device == "cuda" and _CUDA not in session.get_providers():  # it drops a provider that fails to start
        raise GlossatorError("--device cuda: ONNX Runtime could not start the GPU; check the driver, CUDA and cuDNN")
    names = [node.name for node in session.get_inputs()]
    return lambda inputs: session.run(None, {name: inputs[name] for name in names})
