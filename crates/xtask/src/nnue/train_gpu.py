"""Trains the network on a CUDA GPU with PyTorch. `cargo xtask train-gpu` starts it.

The shards, the loss and the weights file are those of the CPU trainer (sample.rs, gradient.rs,
model.rs). Every sample lives in the GPU's memory, and shards that appear during the run join in, so
that training can go on beside data generation.
"""

import argparse
from pathlib import Path

import torch
from torch import Tensor, nn

SHARD_MAGIC = b"TABIYAD1"
WEIGHTS_MAGIC = b"TABIYAN3"
SAMPLE_BYTES = 26
KINDS, OWN_KING, OUTPUTS = 12, 5, 8 * 7
HIDDEN_ONE, OUTPUT_ONE = 160, 512
MAX_INPUT, MAX_WEIGHT = 127 / HIDDEN_ONE, 3.0
FACTOR = 0.125, 4.0
# What each kind of piece adds to the lead of the side to move. The last is for an empty square.
WORTH = [1, 3, 3, 5, 9, 0, -1, -3, -3, -5, -9, 0, 0]
# The kinds on squares that can occur: no pawn on an end rank, and the own king on files a to d.
INPUTS = [
    kind * 64 + square
    for kind in range(KINDS)
    for square in range(64)
    if (kind % 6 != 0 or 8 <= square < 56) and (kind != OWN_KING or square % 8 < 4)
]
# The zone of a king on each square of files a to d.
ZONE_OF, ZONES = [0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 6] + [7] * 20, 8
CENTIPAWNS, KNEE = 200, 300 / 200

BATCH = 32768
STEPS_PER_ROUND = 2000
# For this last share of the steps, the loss is that of the rounded weights.
ROUNDED_SHARE = 0.1
GPU = torch.device("cuda")


def read_shard(path: Path) -> Tensor:
    data = bytearray(path.read_bytes())
    if not data.startswith(SHARD_MAGIC):
        raise SystemExit(f"{path} is not a shard of this version")
    samples = torch.frombuffer(data, dtype=torch.uint8, offset=len(SHARD_MAGIC))
    return samples.view(-1, SAMPLE_BYTES).to(GPU)


class Pool:
    """The training samples: every shard of a folder but the first, which is held out."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.read = {folder / "00000.shard"}
        self.samples = torch.empty(0, SAMPLE_BYTES, dtype=torch.uint8, device=GPU)

    def take_in_new_shards(self) -> None:
        if new := sorted(set(self.folder.glob("*.shard")) - self.read):
            self.samples = torch.cat([self.samples, *map(read_shard, new)])
            self.read.update(new)
            torch.cuda.empty_cache()
        if len(self.samples) == 0:
            raise SystemExit(f"{self.folder} has no shards to train on")

    def draw(self) -> Tensor:
        return self.samples[torch.randint(len(self.samples), (BATCH,), device=GPU)]


def decode(samples: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Both sides' inputs, the output to use, and the label in units of that output."""
    bits = torch.arange(8, dtype=torch.uint8, device=GPU)
    occupied = (samples[:, :8, None] >> bits & 1).flatten(1).bool()
    nibbles = torch.stack([samples[:, 8:24] & 15, samples[:, 8:24] >> 4], 2).flatten(1)
    count = occupied.cumsum(1)
    kinds = nibbles.gather(1, (count - 1).clamp(min=0))
    ours = kinds.where(occupied, KINDS).view(-1, 8, 8)
    theirs = ((kinds + KINDS // 2) % KINDS).where(occupied, KINDS).view(-1, 8, 8).flip(1)

    boards = torch.stack([ours, theirs], 1)
    king_is_right = (boards[..., 4:] == OWN_KING).flatten(2).any(2)
    boards = boards.flip(3).where(king_is_right[..., None, None], boards)
    every_kind = torch.arange(KINDS, dtype=torch.uint8, device=GPU)[:, None]
    pieces = (boards.flatten(2)[:, :, None] == every_kind).flatten(2)[..., INPUTS]
    king = (boards[..., :4] == OWN_KING).flatten(2).byte().argmax(2)
    zone = nn.functional.one_hot(torch.tensor(ZONE_OF, device=GPU)[king], ZONES).bool()
    inputs = (zone[..., None] & pieces[:, :, None]).flatten(2).float()
    label = samples[:, 24:].contiguous().view(torch.int16)[:, 0] / CENTIPAWNS
    lead = torch.tensor(WORTH, device=GPU)[ours.flatten(1).long()].sum(1)
    return inputs, (count[:, -1] - 1) // 4 * 7 + lead.clamp(-3, 3) + 3, label


def squash(score: Tensor) -> Tensor:
    return score * (score * score + KNEE * KNEE).rsqrt()


class Network(nn.Module):
    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.zone_weights = nn.Parameter(torch.zeros(ZONES, len(INPUTS), hidden))
        self.shared_weights = nn.Parameter((torch.rand(len(INPUTS), hidden) - 0.5) * 0.12)
        self.hidden_bias = nn.Parameter((torch.rand(hidden) - 0.5) * 0.12)
        # For each output and each side, those of the edge and of the factor.
        self.output_weights = nn.Parameter((torch.rand(OUTPUTS, 2, 2, hidden) - 0.5) * 0.12)
        self.output_bias = nn.Parameter(torch.tensor([[0.0, 1.0]] * OUTPUTS))

    def scaled(self) -> list[tuple[Tensor, float]]:
        """The weights in the file's order, each with the integer that stands for 1.0."""
        ones = [HIDDEN_ONE, HIDDEN_ONE, OUTPUT_ONE, OUTPUT_ONE]
        inputs = (self.zone_weights + self.shared_weights).flatten(0, 1)
        return list(zip([inputs, self.hidden_bias, self.output_weights, self.output_bias], ones))

    def keep_in_range(self) -> None:
        for weights in self.parameters():
            weights.clamp_(-MAX_WEIGHT, MAX_WEIGHT)
        self.zone_weights.clamp_(-MAX_INPUT - self.shared_weights, MAX_INPUT - self.shared_weights)

    def loss(self, samples: Tensor, rounded: bool) -> Tensor:
        """The summed squared error. Rounding changes the value, and the gradient passes it by."""
        first, first_bias, second, second_bias = (
            weights + ((weights * one).round() / one - weights).detach() if rounded else weights
            for weights, one in self.scaled()
        )
        inputs, output, label = decode(samples)
        neurons = nn.functional.hardtanh(torch.addmm(first_bias, inputs.flatten(0, 1), first), 0, 1)
        squares = neurons.square().view(len(samples), 2, -1)
        sums = torch.einsum("bsh,osth->bot", squares, second) + second_bias
        edge, factor = sums[torch.arange(len(samples), device=GPU), output].unbind(1)
        return (squash(edge * factor.clamp(*FACTOR)) - squash(label)).square().sum()

    def quantised(self) -> bytes:
        parts = [(weights.detach() * one).round().short().cpu() for weights, one in self.scaled()]
        types = ["i1", "<i2", "<i2", "<i2"]
        *layers, output_bias = (part.numpy().astype(it).tobytes() for part, it in zip(parts, types))
        last_row = output_bias.ljust(2 * len(self.hidden_bias), b"\0")
        return WEIGHTS_MAGIC.ljust(64, b"\0") + b"".join(layers) + last_row


def train_round(
    network: Network, optimizer: torch.optim.Optimizer, pool: Pool, rates: Tensor, rounded: bool
) -> float:
    total = torch.zeros((), device=GPU)
    for rate in rates.tolist():
        for group in optimizer.param_groups:
            group["lr"] = rate
        optimizer.zero_grad()
        loss = network.loss(pool.draw(), rounded)
        loss.backward()
        optimizer.step()
        with torch.no_grad():
            total += loss
            network.keep_in_range()
    return total.item() / (len(rates) * BATCH)


def train(
    data: Path, out: Path, checkpoint: Path, hidden: int, rounds: int, rate: float, seed: int
) -> None:
    torch.set_float32_matmul_precision("high")
    torch.manual_seed(seed)
    network = Network(hidden).to(GPU)
    zones, *others = network.parameters()
    groups = [dict(params=[zones], weight_decay=0.08), dict(params=others, weight_decay=0.01)]
    optimizer = torch.optim.AdamW(groups, eps=1e-5, fused=True)
    done = 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimizer.load_state_dict(moments)

    pool, held_out = Pool(data), read_shard(data / "00000.shard")
    for number in range(done, rounds):
        pool.take_in_new_shards()
        torch.manual_seed(seed << 32 | number)
        # A short rise, then a straight fall to nothing.
        progress = number + torch.arange(STEPS_PER_ROUND) / STEPS_PER_ROUND
        rates = rate * torch.minimum(progress * 2, 1 - progress / rounds)
        loss = train_round(network, optimizer, pool, rates, number >= rounds * (1 - ROUNDED_SHARE))

        partial = checkpoint.with_suffix(".partial")
        torch.save((number + 1, network.state_dict(), optimizer.state_dict()), partial)
        partial.replace(checkpoint)
        with torch.no_grad():
            validation = network.loss(held_out, rounded=True).item() / len(held_out)
        losses = f"loss {loss:.6f}, held out {validation:.6f}"
        print(f"round {number + 1}: {len(pool.samples)} positions, {losses}", flush=True)
    out.write_bytes(network.quantised())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    kinds = dict(data=Path, out=Path, checkpoint=Path, hidden=int, rounds=int, rate=float, seed=int)
    for name, kind in kinds.items():
        parser.add_argument(f"--{name}", type=kind, required=True)
    train(**vars(parser.parse_args()))
