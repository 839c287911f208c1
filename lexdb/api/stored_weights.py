"""Tell whether a database ranks by weights other than those that lexdb comes with."""

import json
from pathlib import Path

from lexdb.text.vocabulary import Vocabulary

# The files are read directly, because the modules beside them import NumPy and `info` needs none.
_PACKAGE = Path(__file__).parents[1]
_SUBSTITUTION_FOLDER = _PACKAGE / "substitution/blend"
_SENSES_FILE = _PACKAGE / "senses/weights.json"
_REWRITING_FILE = _PACKAGE / "substitution/rewriting/weights.json"
_SIMPLICITY_FILE = _PACKAGE / "substitution/simplicity.json"
_DESCRIPTORS_FOLDER = _PACKAGE / "loaders/derive/description"


def rankings_with_own_weights(vocabulary: Vocabulary) -> list[str]:
    """The rankings whose stored weights differ from lexdb's, named as `lexdb fit` names them."""
    substitution, descriptors = (
        json.loads((folder / vocabulary.language.weights_file).read_bytes())
        for folder in (_SUBSTITUTION_FOLDER, _DESCRIPTORS_FOLDER)
    )
    return [
        ranking
        for ranking, setting, shipped in (
            ("senses", "senses", json.loads(_SENSES_FILE.read_bytes())),
            ("substitution", "blend", substitution),
            ("rewriting", "rewriting", json.loads(_REWRITING_FILE.read_bytes())),
            ("simplicity", "simplicity", json.loads(_SIMPLICITY_FILE.read_bytes())),
            ("descriptors", "descriptors", descriptors),
        )
        if (stored := vocabulary.setting(setting)) and json.loads(stored) != shipped
    ]
