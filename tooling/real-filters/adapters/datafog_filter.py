"""DataFog, with its default engine of regular expressions, for `crossfoot leak measure --command`."""

import json
import os
import sys

from datafog import redact


def main() -> None:
    os.environ["DATAFOG_NO_TELEMETRY"] = "1"
    for line in sys.stdin:
        print(json.dumps({"text": redact(json.loads(line)["text"]).redacted_text}), flush=True)


if __name__ == "__main__":
    main()
