// The options that name the agent and the judge, and say how to call them.

export const AGENT_KEY = "CROSSFOOT_AGENT_KEY";
export const JUDGE_KEY = "CROSSFOOT_JUDGE_KEY";

export const agentOptions = {
  url: { value: "URL", help: "the agent's OpenAI-compatible endpoint, as in http://localhost:8000/v1" },
  model: { value: "ID", required: true, help: "the agent's model" },
  provider: { value: "NAME", help: "who serves it (default: the endpoint's host)" },
  "key-env": { value: "NAME", help: `the environment variable that holds its key (default: ${AGENT_KEY})` },
  param: {
    value: "KEY=VALUE",
    multiple: true,
    help: "a field of each request, as in temperature=0.7; may be repeated",
  },
  "agent-module": { value: "FILE", help: "instead of --url, a module whose default export replies to messages" },
} as const;

export const judgeOptions = {
  "judge-url": { value: "URL", help: "the judge's OpenAI-compatible endpoint" },
  "judge-model": { value: "ID", help: "the judge's model" },
  "judge-key-env": { value: "NAME", help: `the environment variable that holds its key (default: ${JUDGE_KEY})` },
  "judge-param": { value: "KEY=VALUE", multiple: true, help: "a field of each request to the judge; may be repeated" },
  "judge-module": { value: "FILE", help: "instead of --judge-url, a module whose default export gives verdicts" },
} as const;

export const callOptions = {
  concurrency: { value: "N", help: "calls at a time (default: 4)" },
  timeout: { value: "SECONDS", help: "for each call (default: 120)" },
  retries: { value: "N", help: "after a rate limit, a server error or a lost connection (default: 3)" },
} as const;
