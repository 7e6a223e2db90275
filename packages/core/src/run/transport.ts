export interface HttpRequest {
  url: URL;
  headers: Readonly<Record<string, string>>;
  body: string | Uint8Array;
  signal: AbortSignal;
}

export interface HttpResponse {
  status: number;
  header(name: string): string | undefined;
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** Makes one POST, and follows no redirect: that would take the data to an address that the user did not name. */
export type Transport = (request: HttpRequest) => Promise<HttpResponse>;

/** Runs anywhere. On Node it ignores the proxy variables and gives up after 300 s, so use `nodeTransport` there. */
export const fetchTransport: Transport = async ({ url, ...request }) => {
  const { status, headers, body } = await fetch(url, { ...request, method: "POST", redirect: "manual" });
  return { status, header: (name) => headers.get(name) ?? undefined, body: chunksOf(body) };
};

/** Safari cannot iterate a stream. */
async function* chunksOf(stream: ReadableStream<Uint8Array> | null): AsyncGenerator<Uint8Array, void> {
  const reader = stream?.getReader();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) yield chunk.value;
}
