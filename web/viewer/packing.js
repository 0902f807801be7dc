// Text as zlib in base 64, which is how a page carries its recording and a link its program.

/** @param {string} packed */
export function inflate(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

/** @param {string} text */
export async function deflate(text) {
  const bytes = await new Response(
    new Blob([text]).stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}
