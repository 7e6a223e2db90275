import nlp from "compromise";

// By default it masks people, places, organisations, contact details, links, amounts and acronyms.
export default (text) => nlp(text).redact().text();
