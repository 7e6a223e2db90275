"""scrubadub, with its default detectors, for `crossfoot leak measure --command`."""

import json
import sys

from scrubadub import Scrubber


def main() -> None:
    scrubber = Scrubber()
    for line in sys.stdin:
        print(json.dumps({"text": scrubber.clean(json.loads(line)["text"])}), flush=True)


if __name__ == "__main__":
    main()
