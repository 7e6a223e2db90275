// RFC 3986. Percent signs are checked apart, which keeps every repeat a plain character class and so linear.
const PLAIN = String.raw`\w\-.~!$&'()*+,;=%`;
const AUTHORITY = String.raw`(?:[${PLAIN}:]*@)?(?:\[([^\]]*)\]|[${PLAIN}]*)(?::\d*)?`;
const PATH = `[${PLAIN}:@/]*`;
const TAIL = `[${PLAIN}:@/?]*`;
const URI = new RegExp(
  String.raw`^[A-Za-z][A-Za-z\d+.-]*:(?://${AUTHORITY}(?:/${PATH})?|(?!//)${PATH})(?:\?${TAIL})?(?:#${TAIL})?$`,
);
const BROKEN_ESCAPE = /%(?![\dA-Fa-f]{2})/;
const TRAILING_IPV4 = /(?<=:)(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;
const FUTURE_ADDRESS = /^v[\da-f]+\.[\w\-.~!$&'()*+,;=:]+$/i;

/** An absolute URI, with an optional fragment. */
export function isUri(text: string): boolean {
  if (!URI.test(text) || BROKEN_ESCAPE.test(text)) return false;
  const address = text.includes("[") ? URI.exec(text)?.[1] : undefined;
  return address === undefined || isIpv6(address) || FUTURE_ADDRESS.test(address);
}

function isIpv6(address: string): boolean {
  const halves = address.replace(TRAILING_IPV4, "0:0").split("::");
  const groups = halves.flatMap((half) => (half === "" ? [] : half.split(":")));
  if (!groups.every((group) => /^[\da-f]{1,4}$/i.test(group))) return false;
  return halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
}
