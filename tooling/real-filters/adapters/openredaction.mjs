import { OpenRedaction } from "openredaction";

// On a busy machine the default time limit makes it skip patterns, and the figures would vary.
const redactor = new OpenRedaction({ enableLearning: false, regexTimeout: 60_000 });

export default async (text) => (await redactor.detect(text)).redacted;
