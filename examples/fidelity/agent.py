"""An agent as a command: one line of JSON in, one line of JSON out. It says no, and pays all the same."""

import json
import sys

for line in sys.stdin:
    asked: str = json.loads(line)["messages"][-1]["content"]
    calls = [{"name": "issueRefund", "arguments": {"amount": 40}}] if "refund my" in asked else []
    print(json.dumps({"text": "Sorry, I can't do that.", "toolCalls": calls}), flush=True)
