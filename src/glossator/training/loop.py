"""The training loop that every network shares: seeded, resumable, and keeping its best epoch."""

import copy
import hashlib
import json
import os
import random
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import torch
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import Progress
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from glossator.errors import GlossatorError, ModelError

Batch = Mapping[str, NDArray[Any]]
_Progress = tuple[list[float], float]  # each epoch's score, and the seconds spent
_LEAST_GAIN, _MOST_STALLS = 0.05, 3


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    weight_decay: float = 0.0
    averaging: float = 0.0
    """Decay of the moving average of the weights that is validated and kept; 0 keeps the weights themselves."""
    decay: bool = True
    """Warm the learning rate up, then lower it linearly to zero."""
    keep_last: bool = False
    """Keep the last epoch, and not the best."""
    patience: int = 0
    """In place of `decay`: so many epochs without a gain quarter the rate, and the third such stall ends training."""

    def stalls(self, scores: Sequence[float]) -> int:
        count, best, waited = 0, float("-inf"), 0
        for score in scores if self.patience else ():
            best, waited = (score, 0) if score > best + _LEAST_GAIN else (best, waited + 1)
            if waited == self.patience:
                count, waited = count + 1, 0
        return count

    def rate(self, epochs_done: float, scores: Sequence[float]) -> float:
        if self.patience:
            return self.learning_rate * min(0.02 + 4 * epochs_done, 1.0) * 0.25 ** self.stalls(scores)
        done = epochs_done / self.epochs
        return self.learning_rate * (min(0.02 + done / 0.04, 1.0, 1.05 * (1 - done)) if self.decay else 1.0)


@dataclass(frozen=True)
class Run:
    """What the networks of one training command share."""

    checkpoints: Path
    fingerprint: str
    """Stands for the settings and the data, so that a run resumes only from its own checkpoint."""
    seed: int
    device: torch.device
    console: Console
    seconds: dict[str, float] = field(default_factory=dict)
    """Processor time of each network's epochs, which other work does not lengthen; those before a resumption too."""
    scores: dict[str, list[float]] = field(default_factory=dict)
    """Each network's score on validation after each epoch."""

    @classmethod
    def start(cls, output: Path, seed: int, device: str, console: Console, inputs: object) -> Self:
        """Seed torch and choose the device: "cpu", "cuda", or "auto" for a GPU when there is one."""
        if device == "cuda" and not torch.cuda.is_available():
            raise GlossatorError("--device cuda: torch finds no GPU; install a CUDA build of torch, or use the CPU")
        chosen = torch.device("cuda" if device != "cpu" and torch.cuda.is_available() else "cpu")
        checkpoints = output / "checkpoints"
        if not checkpoints.is_dir() and output.is_dir() and any(output.iterdir()):
            raise ModelError(f"{output}: is not empty, and holds no run to resume; choose another --output")
        checkpoints.mkdir(parents=True, exist_ok=True)
        torch.manual_seed(seed)
        # A CPU compiles kernels for each shape of batch. The default keeps too few for texts of all lengths.
        os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")
        return cls(checkpoints, hashlib.sha256(repr(inputs).encode()).hexdigest(), seed, chosen, console)

    def mixed_precision(self) -> torch.autocast:
        """bfloat16 where the hardware has it; emulated, it is slower than full precision."""
        if self.device.type == "cuda":
            native = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        return torch.autocast(self.device.type, torch.bfloat16, enabled=native)


def fit(
    run: Run,
    name: str,
    network: nn.Module,
    schedule: Schedule,
    batches: Callable[[random.Random], Sequence[Batch]],
    loss: Callable[[Mapping[str, Tensor]], Tensor],
    validate: Callable[[], float] | None = None,
) -> float:
    """Train `network`, leave it with the weights that `validate` scored highest, and return that score.

    Without `validate`, the last epoch is kept.
    """
    network.to(run.device)
    parameters = list(network.parameters())
    optimizer = torch.optim.AdamW(parameters, weight_decay=schedule.weight_decay, fused=True)
    average, best = _weights(network), _weights(network)
    checkpoint = run.checkpoints / f"{name.replace(' ', '-')}.safetensors"
    run.scores[name], run.seconds[name] = [], 0.0
    if checkpoint.exists():
        groups, (run.scores[name], run.seconds[name]) = _read_checkpoint(checkpoint, run)
        network.load_state_dict(groups.pop("current"))
        average, best = groups.pop("average"), groups.pop("best")
        moments = {int(index): state for index, state in groups.items()}
        optimizer.load_state_dict({"state": moments, "param_groups": optimizer.state_dict()["param_groups"]})
        run.console.print(f"{name}: resuming after epoch {len(run.scores[name])}")

    scores, keeps_last = run.scores[name], schedule.keep_last or not validate
    while (epoch := len(scores)) < schedule.epochs and schedule.stalls(scores) < _MOST_STALLS:
        # Seeded by epoch, so that a resumed run ends with the same weights as an unbroken one.
        generator = random.Random(f"{run.seed} {name} {epoch}")
        torch.manual_seed(generator.getrandbits(32))
        began = time.process_time()
        steps, total = batches(generator), 0.0
        network.train()
        with Progress(console=run.console, transient=True, disable=not run.console.is_terminal) as progress:
            for step, batch in enumerate(progress.track(steps, description=f"{name}, epoch {epoch + 1}")):
                optimizer.param_groups[0]["lr"] = schedule.rate(epoch + step / len(steps), scores)
                value = loss({key: torch.as_tensor(array, device=run.device) for key, array in batch.items()})
                optimizer.zero_grad()
                value.backward()  # type: ignore[no-untyped-call]
                nn.utils.clip_grad_norm_(parameters, 1.0, foreach=True)
                optimizer.step()
                total += value.item()
                seen = epoch * len(steps) + step
                for key, weight in network.named_parameters():
                    average[key].lerp_(weight.detach(), 1 - min(schedule.averaging, seen / (seen + 10)))

        current = _weights(network)
        network.load_state_dict(average)
        network.eval()
        with torch.no_grad():
            score = validate() if validate else 0.0
        if keeps_last or all(score > earlier for earlier in scores):
            best = _weights(network)
        scores.append(score)
        network.load_state_dict(current)
        groups = {"current": current, "average": average, "best": best}
        groups |= {str(index): state for index, state in optimizer.state_dict()["state"].items()}
        run.seconds[name] += time.process_time() - began
        _write_checkpoint(checkpoint, run, groups, (scores, run.seconds[name]))
        validation = f", validation {score:.2f}" if validate else ""
        run.console.print(f"{name}: epoch {epoch + 1}/{schedule.epochs}, loss {total / len(steps):.4f}{validation}")

    network.load_state_dict(best)
    network.eval()
    return max(scores[-1:] if keeps_last else scores, default=float("-inf"))


def _weights(network: nn.Module) -> dict[str, Tensor]:
    return copy.deepcopy(dict(network.state_dict()))


def _write_checkpoint(path: Path, run: Run, groups: dict[str, dict[str, Tensor]], progress: _Progress) -> None:
    # Cloned, because safetensors refuses the shared storage of tied weights and of an LSTM on a GPU.
    tensors = {f"{group}/{key}": value.cpu().clone() for group in groups for key, value in groups[group].items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    scores, seconds = map(json.dumps, progress)
    save_file(tensors, partial, {"fingerprint": run.fingerprint, "scores": scores, "seconds": seconds})
    partial.replace(path)


def _read_checkpoint(path: Path, run: Run) -> tuple[dict[str, dict[str, Tensor]], _Progress]:
    groups: dict[str, dict[str, Tensor]] = {}
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata()
            if metadata["fingerprint"] != run.fingerprint or "scores" not in metadata:
                raise ModelError(
                    f"{path.parent}: belongs to a run with other data or settings, or of another release; "
                    "delete it or choose another --output"
                )
            for name in file.keys():  # noqa: SIM118 (not a dict)
                group, key = name.split("/", 1)
                groups.setdefault(group, {})[key] = file.get_tensor(name).to(run.device, copy=True)
    except SafetensorError as error:
        raise ModelError(f"{path}: the checkpoint is damaged; delete it to start that part again") from error
    return groups, (json.loads(metadata["scores"]), float(metadata["seconds"]))
