"""The training loop. Each core has a process of its own, which makes its own scenes."""

import os
import time
import warnings
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, distributed, multiprocessing

from companion.hearing.encoder import WINDOW
from companion.support.audio import RATE
from scripts.train.model import Network, finding_loss, reading_losses
from scripts.train.moonshine import Decoder
from scripts.train.restore import restore
from scripts.train.scenes import Party, Scene
from scripts.train.sources import WORK

CHECKPOINT = WORK / "checkpoint.pt"
PROCESSES = 2
LONG_EVERY, LONG_WINDOW = 8, round(3.6 * RATE)  # so that it can still read a whole sentence
ENCODER_RATE, HEAD_RATE, WARM_UP = 2.5e-4, 2e-3, 100
GENTLER = 0.5  # of those rates, for a network that is already trained
WEIGHTS = torch.tensor([25, 1, 0.15])  # of the losses: finding, reading and spelling
SAVE_EVERY = 100
HAS_HALF_PRECISION = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # it halves the time


def batch(party: Party, step: int) -> list[Scene]:
    if step % LONG_EVERY == 0:
        return [party.with_a_phrase(LONG_WINDOW) for _ in range(8)]
    kinds = {
        party.with_an_answer: 9,
        party.with_talk: 4,
        party.with_short_talk: 2,
        party.with_a_phrase: 2,
        party.with_no_words: 1,
    }
    return [make(WINDOW) for make, count in kinds.items() for _ in range(count)]


def losses(network: Network, decoder: Decoder, scenes: list[Scene], party: Party) -> Tensor:
    states, marks, spellings = network(torch.tensor(np.stack([scene.sound for scene in scenes])))
    reading, spelling = reading_losses(decoder, states, spellings, scenes, party.rng)
    return torch.stack([finding_loss(marks, scenes), reading.mean(), spelling.mean()])


def _work(rank: int, steps: int, start: Path | None) -> None:
    warnings.simplefilter("ignore")  # Praat complains of every whisper
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    distributed.init_process_group("gloo", f"file://{WORK / 'meeting'}", world_size=PROCESSES, rank=rank)
    network, decoder = Network(), Decoder()
    if start:
        restore(network, start)
    if HAS_HALF_PRECISION:
        decoder.bfloat16()  # or its frozen weights would be converted at every step
    trained = {name: each for name, each in network.named_parameters() if each.requires_grad}
    encoder = [each for name, each in trained.items() if name.startswith("encoder")]
    heads = [each for name, each in trained.items() if not name.startswith("encoder")]
    optimiser = torch.optim.AdamW([{"params": encoder}, {"params": heads}], betas=(0.9, 0.98), fused=True)
    done = 0
    if CHECKPOINT.is_file():
        saved = torch.load(CHECKPOINT)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
    together = torch.nn.parallel.DistributedDataParallel(network, gradient_as_bucket_view=True)
    party, began, recent = Party(seed=PROCESSES * done + rank), time.monotonic(), []
    for step in range(done + 1, steps + 1):
        for group, rate in zip(optimiser.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * (GENTLER if start else 1) * min(step / WARM_UP, 1, 1.5 * (1 - step / (steps + 1)))
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_HALF_PRECISION):
            parts = losses(together, decoder, batch(party, step), party)
        (parts @ WEIGHTS).backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 5)
        optimiser.step()
        optimiser.zero_grad()
        recent.append(parts.detach())
        if rank == 0 and (step % SAVE_EVERY == 0 or step == steps):
            print(
                f"step {step}: {torch.stack(recent).mean(0).numpy().round(3)} at {time.monotonic() - began:.0f} s",
                flush=True,
            )
            saved = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step}
            torch.save(saved, CHECKPOINT.with_suffix(".partial"))
            CHECKPOINT.with_suffix(".partial").rename(CHECKPOINT)
            recent.clear()


def fit(steps: int, start: Path | None) -> None:
    """Goes on from the checkpoint, if there is one. If not, it begins with the `start` weights, or Moonshine's."""
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    (WORK / "meeting").unlink(missing_ok=True)
    multiprocessing.spawn(_work, (steps, start), PROCESSES)
