"""What the notebooks' tests share. None of it ships."""

from contextlib import contextmanager, suppress
from unittest import mock

import torch
from fastai.data.core import DataLoaders
from torch import nn

from stlit.training.batches import Batches
from stlit.training.callbacks import Budget
from stlit.training.learner import TermLearner


class TugOfWar(nn.Module):
    "One weight, which one term pulls toward 0 and another toward 4."

    def __init__(self):
        super().__init__()
        self.position = nn.Parameter(torch.zeros(()))

    def forward(self, noise):
        position = self.position + (noise + 0.01 * torch.randn(())) * self.training
        return {"left": position**2, "right": (position - 4) ** 2}


def toy_learner(**options):
    "A learner for trying out callbacks. The second term counts three times as much, so its weight ends at 3."

    def collate(items, rng):
        return torch.tensor(rng.gauss(0, 0.01)), torch.zeros(1)

    train, dev = (Batches(lambda rng: [[]] * 10, collate, repeat=repeat) for repeat in (False, True))
    dls = DataLoaders(train, dev, device=torch.device("cpu"))
    return TermLearner(dls, TugOfWar(), {"left": 1, "right": 3}, lr=0.3, **options)


@contextmanager
def interrupted(step=15):
    "Press Ctrl-C at a `step` of a generator's training, and carry on after the `with` block."
    original = Budget.before_batch

    def ctrl_c(budget):
        if {"x2y", "res"} & set(budget.loss_func.weights) and budget.state["step"] == step:
            raise KeyboardInterrupt
        original(budget)

    with mock.patch.object(Budget, "before_batch", ctrl_c), suppress(KeyboardInterrupt):
        yield
