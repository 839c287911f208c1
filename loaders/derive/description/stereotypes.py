"""Keep what the corpora merely say of a group of people out of the descriptors.

Old fiction and the news tie groups to crimes, trades and animals. So a group is tied to those only
where a definition or the opening of an article does it.
"""

import numpy as np

from lexdb.loaders.derive.description.synsets import ACT, ANIMAL, PERSON
from lexdb.loaders.derive.description.topics import Sort, Topics
from lexdb.storage.codes import ADJECTIVE, NOUN, Link
from lexdb.support.arrays import Array

_OFTEN = 0.3  # the share of its uses from which a word counts as one of a sort; set by eye


class Stereotypes:
    def __init__(self, topics: Topics) -> None:
        self._topics, roles, wordnet = topics, topics.roles, topics.wordnet
        rules, ids = roles.language.usage_rules, roles.corpora.ids
        listed = [*rules.PEOPLE.GROUP_ADJECTIVES, *rules.PEOPLE.GROUP_NOUNS] if rules else []
        of_person, of_act, of_animal = wordnet.field_shares[:, [PERSON, ACT, ANIMAL]].toarray().T
        is_person, self._is_animal = of_person > _OFTEN, of_animal > _OFTEN
        # Beside a word for people, a reader takes it as an act if it can be one at all.
        self._is_person_or_act = is_person | (of_act > _OFTEN / 10)
        # With a capital, an adjective or a noun for a kind of person names a people or a faith.
        is_individual = wordnet.shares @ wordnet.links(Link.INSTANCE_OF).sum(axis=1) > _OFTEN
        is_adjective = roles.pos_shares[:, ADJECTIVE] > 0
        self._is_group = roles.capitalised & (is_adjective | is_person & ~is_individual)
        self._is_group[[ids.get(word, 0) for word in listed]] = True

    def among(self, ids: Array, descriptors: Array) -> Array:
        """Whether each pair of a topic and a descriptor could be one."""
        topics, roles = self._topics, self._topics.roles
        words, is_person = topics.words[ids], topics.fields[ids] == PERSON
        # "Black" and "white" are mostly colours, which animals do have.
        is_people = is_person | roles.capitalised[words]
        is_verdict = self._is_animal[descriptors] | (roles.pos_shares[descriptors, NOUN] < 1 / 2)
        of_group = self._is_person_or_act[descriptors] | is_verdict & is_people
        of_role = is_person & (topics.sorts[ids] == Sort.THING) & self._is_group[descriptors]
        return np.asarray(self._is_group[words] & of_group | of_role)
