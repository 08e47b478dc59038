/** An address is stored as the 32 hexadecimal digits of its IPv6 form, so that texts sort as addresses do. */

import { requireLater } from '@ordinaldb/runtime';

const ipaddr = requireLater<typeof import('ipaddr.js')>('ipaddr.js');

const IPV4_PREFIX = '00000000000000000000ffff';

export function parseIp(text: string): string | undefined {
  const { IPv4, IPv6 } = ipaddr();
  const isShort = IPv4.isValidFourPartDecimal(text);
  if (!isShort && !IPv6.isValid(text)) return undefined;
  return (isShort ? IPV4_PREFIX : '') + Buffer.from((isShort ? IPv4 : IPv6).parse(text).toByteArray()).toString('hex');
}

export function printIp(stored: string): string {
  const bytes = [...Buffer.from(stored, 'hex')];
  return stored.startsWith(IPV4_PREFIX) ? bytes.slice(12).join('.') : new (ipaddr().IPv6)(bytes).toRFC5952String();
}

/** The first and the last address of a block such as `10.0.0.0/8`, or of one address. */
export function parseBlock(text: string): { first: string; last: string } | undefined {
  const [, address = '', length] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const stored = parseIp(address);
  const freeBits = length === undefined ? 0 : (address.includes(':') ? 128 : 32) - Number(length);
  if (stored === undefined || freeBits < 0) return undefined;
  const [number, free] = [BigInt(`0x${stored}`), (1n << BigInt(freeBits)) - 1n];
  const [first, last] = [number & ~free, number | free].map((end) => end.toString(16).padStart(32, '0'));
  return { first, last };
}
