"""A Hugging Face token classifier as a detector for `crossfoot leak measure --command`.

Install transformers and torch, then:

    crossfoot leak measure --command "python ner_filter.py" --test-set set.jsonl --out out
"""

import argparse
import json
import sys

from transformers import pipeline

# A text longer than the model's window is read in windows that share this many tokens.
OVERLAP = 64


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="dslim/bert-base-NER", help="a name on the model hub, or a folder")
    options = parser.parse_args()
    find = pipeline("token-classification", model=options.model, aggregation_strategy="first", stride=OVERLAP)

    for line in sys.stdin:
        request = json.loads(line)
        entities = find(request["text"]) if request["text"].strip() else []
        spans = [
            {
                "start": int(one["start"]),
                "end": int(one["end"]),
                "label": one["entity_group"],
                "score": float(one["score"]),
            }
            for one in entities
        ]
        print(json.dumps({"id": request["id"], "spans": spans}), flush=True)


if __name__ == "__main__":
    main()
