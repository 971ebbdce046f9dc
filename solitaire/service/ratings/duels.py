"""From places to skills. Every pair of players is a game for two."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import fsum
from typing import NamedTuple

from openskill.models import PlackettLuce

from solitaire.service.ratings.model import Finish, Pool, Skill

_MODEL = PlackettLuce()


def rated(pool: Pool, before: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Each changes by the sum of their duels, divided by the number of their rivals."""
    duels: list[list[Skill]] = [[] for _ in before]
    last, rivals = max(places), len(before) - 1
    for pair in combinations(range(len(before)), 2):
        # A tie raises a rating, as the model grows surer. Nobody is to gain by coming last.
        if pool == "race" and all(places[one] == last for one in pair):
            continue
        teams = [[_MODEL.rating(*before[one])] for one in pair]
        after = _MODEL.rate(teams, ranks=[float(places[one]) for one in pair])
        for one, (skill,) in zip(pair, after, strict=True):
            duels[one].append(Skill(skill.mu, skill.sigma))
    return [
        Skill(
            mu + fsum(one.mu - mu for one in own) / rivals,
            sigma + fsum(one.sigma - sigma for one in own) / rivals,
        )
        for (mu, sigma), own in zip(before, duels, strict=True)
    ]


class Replayed(NamedTuple):
    """Only what has changed."""

    skills: dict[int, Skill]  # by player
    befores: dict[tuple[int, int], Skill]  # by result and seat


def replayed(pool: Pool, voided: Sequence[Finish], later: Mapping[int, list[Finish]]) -> Replayed:
    """The later results, as if one had never been."""
    skills = {one.player_id: one.before for one in voided if one.before and not one.detached}
    befores: dict[tuple[int, int], Skill] = {}
    for result_id, finishes in later.items():
        changed = {
            one.seat: skills[one.player_id]
            for one in finishes
            if one.player_id in skills and not one.detached
        }
        if changed:
            befores |= {(result_id, seat): skill for seat, skill in changed.items()}
            before = [changed.get(one.seat) or one.before or Skill() for one in finishes]
            after = rated(pool, before, [one.place for one in finishes])
            for one, skill in zip(finishes, after, strict=True):
                if not one.detached:
                    skills[one.player_id] = skill
    return Replayed(skills, befores)
