"""From places to ratings."""

from random import Random

from solitaire.service.ratings.duels import rated
from solitaire.service.ratings.model import Skill


def test_seven_who_tie_behind_the_winner_lose_the_same():
    winner, *others = rated("race", [Skill()] * 8, [1, *[2] * 7])
    assert (winner.rating, {one.rating for one in others}) == (1086, {993})


def test_a_race_of_two_is_rated_as_a_match():
    before = [Skill(28, 4), Skill()]
    assert rated("race", before, [2, 1]) == rated("match", before, [2, 1]) != before


def test_equals_in_an_equal_place_change_alike_and_last_place_never_gains():
    chance, alike = Random(1), 0
    for _ in range(100):
        kinds = [Skill(), *(Skill(chance.uniform(5, 45), chance.uniform(1, 8.3)) for _ in range(2))]
        scores = [chance.randrange(4) for _ in range(chance.randint(2, 9))]
        places = [1 + sum(other > score for other in scores) for score in scores]
        before = chance.choices(kinds, k=len(places))
        field = list(zip(before, places, rated("race", before, places), strict=True))
        for number, (skill, place, after) in enumerate(field):
            assert place < max(places) or after.rating <= skill.rating
            for other, its_place, its_after in field[:number]:
                if (other, its_place) == (skill, place):
                    alike += 1
                    assert its_after == after
                elif other == skill:
                    assert (its_after.mu > after.mu) == (its_place < place)
    assert alike > 50
