"""The neural peer: BERT-base, shown each sentence beside its masked copy.

Reads JSON Lines of text, start and end from a file. Prints its predictions, and the seconds that
they took once the model was loaded, as JSON. It imports nothing from lexdb.
"""

import json
import sys
import time
from pathlib import Path

import torch
from transformers import AutoTokenizer, BertForMaskedLM

MODEL = "google-bert/bert-base-uncased"
BATCH = 16


def main(path: Path) -> None:
    targets = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    tokenizer, model = (
        AutoTokenizer.from_pretrained(MODEL),
        BertForMaskedLM.from_pretrained(MODEL).eval(),
    )
    order = sorted(range(len(targets)), key=lambda i: len(targets[i]["text"]))  # less padding
    predictions = {}
    began = time.perf_counter()
    for first in range(0, len(order), BATCH):
        batch = [targets[i] for i in order[first : first + BATCH]]
        sides = [
            (
                t["text"][: t["start"]][-400:],
                t["text"][t["start"] : t["end"]],
                t["text"][t["end"] :][:400],
            )
            for t in batch
        ]
        inputs = tokenizer(
            ["".join(side) for side in sides],
            [before + tokenizer.mask_token + after for before, _, after in sides],
            padding=True,
            return_tensors="pt",
        )
        with torch.inference_mode():  # only the masked position goes through the output layer
            hidden = model.bert(**inputs).last_hidden_state[
                inputs["input_ids"] == tokenizer.mask_token_id
            ]
            best = model.cls(hidden).topk(40).indices.tolist()
        for i, ids in zip(order[first:], best, strict=False):
            predictions[i] = tokenizer.convert_ids_to_tokens(ids)
    seconds = time.perf_counter() - began
    print(
        json.dumps(
            {"seconds": seconds, "predictions": [predictions[i] for i in range(len(targets))]}
        )
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
