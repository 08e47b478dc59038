/** BLOBs and UUIDs to and from text and bytes. */

export function blobOf(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
}

export function blobBytes(blob: string): Uint8Array {
  return new Uint8Array(Buffer.from(blob, 'latin1'));
}

const PRINTED_AS_HEX = /[^ -~]|[\\'"]/g;

/** ASCII stands for itself, and `\xAB` for any byte. */
export function parseBlob(text: string): string | undefined {
  if (/[\u0080-\uffff]|\\(?!x[\da-f]{2})/i.test(text)) return undefined;
  return text.replace(/\\x(..)/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

export function formatBlob(blob: string): string {
  return blob.replace(PRINTED_AS_HEX, (byte) => `\\x${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}

/** A UUID is its 16 bytes as a big-endian number, less this. As signed integers, UUIDs then sort as their texts do. */
const UUID_BIAS = 1n << 127n;

const uuidDigits = (uuid: bigint): string => (uuid + UUID_BIAS).toString(16).padStart(32, '0');

/** Reads 32 hex digits, with any hyphens among them and perhaps braces around. */
export function parseUuid(text: string): bigint | undefined {
  const digits = text.replace(/^\{(.*)\}$/, '$1').replaceAll('-', '');
  return /^[\da-f]{32}$/i.test(digits) ? BigInt(`0x${digits}`) - UUID_BIAS : undefined;
}

export function formatUuid(uuid: bigint): string {
  return uuidDigits(uuid).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** Gives `undefined` unless there are 16 bytes. */
export function uuidOf(bytes: Uint8Array): bigint | undefined {
  return parseUuid(Buffer.from(bytes).toString('hex'));
}

export function uuidBytes(uuid: bigint): Uint8Array {
  return new Uint8Array(Buffer.from(uuidDigits(uuid), 'hex'));
}
