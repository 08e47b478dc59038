/** The bytes in a size such as `'1.5GB'`, whose units are powers of 1024. NaN for anything else. */
export function sizeInBytes(size: unknown): number {
  if (typeof size === 'number') return Math.floor(size);
  const match = typeof size === 'string' && /^(\d+(?:\.\d+)?) ?(?:([KMGT])i?)?B?$/i.exec(size.trim());
  return match ? Math.floor(Number(match[1]) * 1024 ** 'BKMGT'.indexOf(match[2]?.toUpperCase() ?? 'B')) : Number.NaN;
}
