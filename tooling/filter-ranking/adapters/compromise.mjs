import nlp from "compromise";

// Its redact() covers people, e-mail addresses, phone numbers and places.
export default (text) => nlp(text).redact().text();
