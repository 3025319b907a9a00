"""The network of `ai/search/network.py` in PyTorch, which works out its gradients."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.tables import tables_for
from gomoku_app.game import Rules
from tools.training import layout
from tools.training.samples import Inputs

_MOST_FEATURE = c.MOST_FEATURE / 2**c.FEATURE_BITS
_TOTALS_SCALE = 2.0 ** (c.FEATURE_BITS - c.LAYER_BITS)
_NOT_A_MOVE = -1e4  # A logit that gives no probability.

_NO_POINT = (0, 0, 0, 1)  # Padding for a last row of zeros, which stands for a missing neighbour.
_WAYS = torch.arange(4, dtype=torch.int32).repeat_interleave(2 * c.MESSAGE_RANGE)


class Model(nn.Module):
    """Its parameters are changes to the weights that it starts from."""

    def __init__(self, start: bytes) -> None:
        super().__init__()
        self.start = {name: torch.tensor(array) for name, array in layout.decode(start).items()}
        self.changes = nn.ModuleDict(
            {
                name: (_SharedChange if name in ("lines", "gates") else _Change)(weights.shape)
                for name, weights in self.start.items()
            }
        )

    def weights(self) -> dict[str, Tensor]:
        weights = {name: start + self.changes[name]() for name, start in self.start.items()}
        for name in layout.BOUNDED:
            # The gradient passes straight through, or a weight at the bound could never leave it.
            excess = weights[name] - weights[name].clamp(-layout.BOUND, layout.BOUND)
            weights[name] = weights[name] - excess.detach()
        return weights

    def to_bytes(self) -> bytes:
        """Return the weights as the search reads them."""
        return layout.encode({name: each.detach().numpy() for name, each in self.weights().items()})

    def forward(self, arrays: Inputs) -> tuple[Tensor, Tensor]:
        """Return each position's log odds of winning, and the logits of its points as moves."""
        w, inputs = self.weights(), Inputs(*map(torch.from_numpy, arrays))
        count, owners = len(inputs.situations), inputs.owners

        # Each point adds up a row for each of its lines and one for its kind, for both sides.
        rows = torch.cat([inputs.lines, 2 * c.LINES + inputs.kinds], dim=1)
        sums = _sum_rows(torch.cat([w["lines"].flatten(0, 1), w["kinds"]]), rows)
        context, own = sums.split([c.CONTEXT, c.ROW - c.CONTEXT], dim=1)
        own = functional.hardtanh(own, 0, _MOST_FEATURE)

        # Its context features also take in messages from the points in line with it.
        received = SumOfMessages.apply(own[:, : c.CONTEXT], inputs.neighbours)
        gates = _sum_rows(w["gates"].flatten(0, 1), inputs.lines.view(-1, 2))
        context = context + (gates * received).view(-1, 4, c.CONTEXT).sum(dim=1)
        features = torch.cat([functional.hardtanh(context, 0, _MOST_FEATURE), own], dim=1)

        # The value comes from the totals of the features, through two layers.
        totals = torch.zeros(count, c.ROW).index_add(0, owners, features) * _TOTALS_SCALE
        first = (totals @ w["first_matrix"].T + w["first_biases"][inputs.situations]).relu()
        second = (first @ w["second_matrix"].T + w["second_biases"]).relu()
        value = torch.cat([first, second], dim=1) @ w["value_row"]

        # The first layer also says how much each feature counts in a move's score.
        policy = first @ w["policy_matrix"].T + w["policy_biases"][inputs.situations % c.FORCED]
        scores = (features * policy.index_select(0, owners)).sum(dim=1)
        scores = scores + w["nearness"].gather(1, inputs.nearness.T).sum(dim=0)
        scores = scores.masked_fill(~inputs.is_candidate, _NOT_A_MOVE)
        logits = torch.full((count, c.POINTS), _NOT_A_MOVE)
        return value, logits.index_put((owners, inputs.points), scores)


def _sum_rows(table: Tensor, rows: Tensor) -> Tensor:
    """Add up the table's rows for each item. Every second one is the opponent's, and mirrored."""
    swapped = table.unflatten(1, (-1, 2)).flip(2).flatten(1)
    rows = rows + len(table) * (torch.arange(rows.shape[1], dtype=torch.int32) % 2)
    return SumOfRows.apply(torch.cat([table, swapped]), rows)


class SumOfRows(torch.autograd.Function):
    """PyTorch's `embedding_bag`, run backwards as another one. Its own backward pass is slow."""

    @staticmethod
    def forward(context, table: Tensor, rows: Tensor) -> Tensor:
        context.rows, context.size = rows, len(table)
        return functional.embedding_bag(rows, table, mode="sum")

    @staticmethod
    def backward(context, gradient: Tensor) -> tuple[Tensor, None]:
        rows = context.rows.flatten().numpy().astype(np.min_scalar_type(context.size))
        users = torch.from_numpy(rows.argsort(kind="stable") // context.rows.shape[1])
        counts = torch.from_numpy(np.bincount(rows, minlength=context.size))
        firsts = counts.cumsum(0) - counts
        return functional.embedding_bag(users, gradient.contiguous(), firsts, mode="sum"), None


class SumOfMessages(torch.autograd.Function):
    """The messages that reach each point along each of its four lines.

    Two points are each other's neighbours, so the gradient goes back along the same lists.
    """

    @staticmethod
    def forward(context, messages: Tensor, neighbours: Tensor) -> Tensor:
        context.neighbours = neighbours
        rows, table = neighbours.view(-1, 2 * c.MESSAGE_RANGE), functional.pad(messages, _NO_POINT)
        return functional.embedding_bag(rows, table, mode="sum")

    @staticmethod
    def backward(context, gradient: Tensor) -> tuple[Tensor, None]:
        table = functional.pad(gradient.view(-1, 4 * c.CONTEXT), _NO_POINT).view(-1, c.CONTEXT)
        return functional.embedding_bag(4 * context.neighbours + _WAYS, table, mode="sum"), None


class _Change(nn.Module):
    """A change to an array of weights, each by itself."""

    def __init__(self, shape: torch.Size) -> None:
        super().__init__()
        self.change = nn.Parameter(torch.zeros(shape))

    def forward(self) -> Tensor:
        return self.change


class _SharedChange(nn.Module):
    """A change to the rows for lines, made of shared parts so that rare patterns learn too.

    One part is the pattern's own, one its shape's, and one its shape's on a diagonal.
    """

    def __init__(self, shape: torch.Size) -> None:
        super().__init__()
        views = np.frombuffer(tables_for(Rules()).views, np.intc)
        self.shapes = torch.eye(c.LINES, c.SHAPES)  # For each row, a one at its shape.
        self.shapes[views // c.ROW, views & 15] = 1
        self.by_pattern = nn.Parameter(torch.zeros(shape[1:]))
        self.by_shape = nn.Parameter(torch.zeros(2, c.SHAPES, shape[2]))

    def forward(self) -> Tensor:
        straight = self.by_pattern + self.shapes @ self.by_shape[0]
        return torch.stack([straight, straight + self.shapes @ self.by_shape[1]])
