// The part of a link that carries a pattern: `#pattern=` and its text, or `#gzip1=` and its compressed bytes.

/** The text length up to which a link is left readable. */
const LONGEST_PLAIN = 300;

/** Says whether some bytes are compressed already. */
function isGzip(bytes) {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Returns the end of a link for a pattern's text or bytes, from the `#` on. */
export async function linkEnding(pattern) {
  if (typeof pattern === 'string' && pattern.length <= LONGEST_PLAIN) {
    // Mail and chat programs end a link before a final "!".
    return `#pattern=${encodeURIComponent(pattern).replaceAll('!', '%21')}`;
  }
  const stream = new Blob([pattern]).stream();
  const bytes = await new Response(isGzip(pattern) ? stream : stream.pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(''));
  return `#gzip1=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** Returns what an address carries: a pattern's text or name, its compressed bytes, or null. */
export function linkedPattern({ hash, search }) {
  const fields = new URLSearchParams(hash.slice(1));
  const compressed = fields.get('gzip1');
  if (compressed === null) return fields.get('pattern') ?? new URLSearchParams(search).get('pattern');
  // A link that was cut short is still handed on, so that the reader can say what is wrong with it.
  const digits = compressed.replaceAll('-', '+').replaceAll('_', '/').replace(/[^A-Za-z0-9+/]/g, '');
  return Uint8Array.from(atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits), (it) => it.charCodeAt(0));
}
