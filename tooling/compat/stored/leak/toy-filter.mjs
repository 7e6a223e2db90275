// A filter to try `crossfoot leak measure` on. Like many a real one, it has gaps:
// it knows no names and no IPv6, and it leaves a card's last four digits.
export default function filter(text) {
  return text
    .replace(/[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g, "[EMAIL]")
    .replace(/\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{2,4}){4,7}\b/g, "[IBAN]")
    .replace(/\b(?:\d{4}[ -]?){3}(\d{3,4})\b/g, "****$1")
    .replace(/\b\d{1,3}(?:\.\d{1,3}){3}\b/g, "[IP]")
    .replace(/[+(]?\d[\d ()./-]{9,}\d/g, "[PHONE]");
}
