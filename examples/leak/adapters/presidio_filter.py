"""Presidio as a filter for `crossfoot leak measure --command`.

Install presidio-analyzer, presidio-anonymizer and a spaCy model, then:

    crossfoot leak measure --command "python presidio_filter.py" --test-set set.jsonl --out out
"""

import argparse
import json
import sys

from presidio_analyzer import AnalyzerEngine
from presidio_analyzer.nlp_engine import NlpEngineProvider
from presidio_anonymizer import AnonymizerEngine
from presidio_anonymizer.entities import OperatorConfig, RecognizerResult
from tldextract import tldextract


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="en_core_web_sm", help="an installed spaCy model")
    parser.add_argument("--language", default="en")
    parser.add_argument(
        "--reply",
        choices=["text", "spans", "both"],
        default="text",
        help="the anonymised text, the spans that were found, or both",
    )
    parser.add_argument("--operator", choices=["replace", "redact", "hash"], default="replace")
    options = parser.parse_args()

    # The e-mail recogniser would otherwise download the public suffix list.
    tldextract.TLD_EXTRACTOR = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
    models = [{"lang_code": options.language, "model_name": options.model}]
    provider = NlpEngineProvider(nlp_configuration={"nlp_engine_name": "spacy", "models": models})
    analyzer = AnalyzerEngine(nlp_engine=provider.create_engine(), supported_languages=[options.language])
    anonymizer = AnonymizerEngine()
    operators = {"DEFAULT": OperatorConfig(options.operator)}

    for line in sys.stdin:
        request = json.loads(line)
        found = analyzer.analyze(request["text"], language=options.language)
        reply: dict[str, object] = {"id": request["id"]}
        if options.reply != "text":
            # Python counts code points, as Crossfoot does.
            reply["spans"] = [
                {"start": one.start, "end": one.end, "label": one.entity_type, "score": one.score} for one in found
            ]
        if options.reply != "spans":
            results = [RecognizerResult(one.entity_type, one.start, one.end, one.score) for one in found]
            reply["text"] = anonymizer.anonymize(request["text"], results, operators).text
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
