import { Redactor } from "@redactpii/node";

// Without an API key it reports to no dashboard.
const redactor = new Redactor();

export default (text) => redactor.redact(text);
