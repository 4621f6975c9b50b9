"""Heads, which join members' vectors to bills', for every pair at once. Votes come as a grid of seats by bills."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from engine.features.docket import ABSENT, NAY, YEA

#: A cell of the grid that has no ballot.
NONE = -1


class Head(nn.Module):
    """`forward` gives the log odds of a yea if the member votes, and of not voting, as 2 by seats by bills."""

    def loss(self, members: Tensor, bills: Tensor, votes: Tensor) -> Tensor:
        """Cross entropy over the three votes, as whether they voted and then how."""
        sat = votes != NONE
        targets, weights = torch.stack([votes == YEA, votes == ABSENT]), torch.stack([sat & (votes != ABSENT), sat])
        total = binary_cross_entropy_with_logits(self(members, bills), targets.float(), weights, reduction="sum")
        return total / sat.sum().clamp(min=1)


class Product(Head):
    """An ideal-point model: the member's point times the bill's direction, plus the bill's own appeal."""

    def __init__(self, member_width: int, bill_width: int) -> None:
        super().__init__()
        self.linear = nn.Linear(bill_width, 2 * (member_width + 1))
        self.register_buffer("start", torch.tensor([1.0, -3.0])[:, None, None], persistent=False)

    def forward(self, members: Tensor, bills: Tensor) -> Tensor:
        directions = self.linear(bills).T.unflatten(0, (2, -1))
        return nn.functional.pad(members, (0, 1), value=1) @ directions + self.start


class Perceptron(Head):
    """Two layers on the two vectors side by side. The first is a sum, so each side is multiplied only once."""

    def __init__(self, member_width: int, bill_width: int, hidden: int = 24) -> None:
        super().__init__()
        self.members, self.bills = nn.Linear(member_width, hidden, bias=False), nn.Linear(bill_width, hidden)
        self.out = nn.Linear(hidden, 2)
        self.out.bias.data = torch.tensor([1.0, -3.0])

    def forward(self, members: Tensor, bills: Tensor) -> Tensor:
        hidden = (self.members(members).T[:, :, None] + self.bills(bills).T[:, None]).relu_()
        return torch.addmm(self.out.bias[:, None], self.out.weight, hidden.flatten(1)).view(2, len(members), -1)


class Distance(Head):
    r"""Yang et al. (2020), section 4.3. A bill lies nearest to its yeas, then those not voting, and then its nays:

    .. math::
        \max(0, \epsilon + \lVert b - m^+ \rVert - \lVert b - m^- \rVert)

    The bill's vector also learns its ratio of votes, which the loss on order alone would let it forget.
    """

    _MARGIN, _RATIO_WEIGHT, _PARTNERS = 1.0, 10.0, 2

    def __init__(self, member_width: int, bill_width: int) -> None:
        super().__init__()
        self.place, self.ratio = nn.Linear(bill_width, member_width), nn.Linear(bill_width, 3)
        self.ratio.bias.data = torch.tensor([1.5, -1.5, 0.0])
        self.pull = nn.Linear(bill_width, 2)
        self.pull.bias.data.fill_(1.0)

    def own(self, bills: Tensor) -> Tensor:
        """Without the anchors that `Anchored` puts after them."""
        return bills[:, : self.place.in_features]

    def placed(self, members: Tensor, bills: Tensor) -> Tensor:
        """Each bill in the members' space. It decides how far its anchors pull it."""
        own, anchors = self.own(bills), bills[:, self.place.in_features :]
        if not anchors.numel():
            return self.place(own)
        pulls = anchors.unflatten(1, (2, -1)) @ members * self.pull(own)[..., None]
        # The anchors lead, since a direction that is learned from text is wrong once the chamber changes hands.
        return members.mean(0) + 0.1 * self.place(own) + 3 * pulls.sum(1)

    def forward(self, members: Tensor, bills: Tensor) -> Tensor:
        """Distances, seats by bills."""
        return torch.cdist(members, self.placed(members, bills))

    def loss(self, members: Tensor, bills: Tensor, votes: Tensor) -> Tensor:
        # Validation meets the same triplets every time.
        draw = None if self.training else torch.Generator().manual_seed(0)
        orders = [torch.randperm(len(votes), generator=draw) for _ in range(self._PARTNERS * (1 + 3 * bool(draw)))]
        partners = torch.stack(orders).to(votes.device)
        ordered = (votes != NONE) & (votes < votes[partners])
        distances = self(members, bills)
        further = distances.index_select(0, partners.flatten()).view(ordered.shape)
        triplets = ((self._MARGIN + distances - further).relu() * ordered).sum() / ordered.sum().clamp(min=1)
        return triplets + self._RATIO_WEIGHT * mse_loss(self.ratio(self.own(bills)).softmax(1), ratios(votes))


def ratios(votes: Tensor) -> Tensor:
    """Each bill's shares of yeas, of those not voting, and of nays."""
    counts = torch.stack([(votes == vote).sum(0) for vote in (YEA, ABSENT, NAY)], dim=1)
    return counts / counts.sum(1, keepdim=True).clamp(min=1)
