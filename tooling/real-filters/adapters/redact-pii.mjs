import { SyncRedactor } from "redact-pii";

const redactor = new SyncRedactor();

export default (text) => redactor.redact(text);
