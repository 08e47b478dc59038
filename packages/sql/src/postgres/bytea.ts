/** PostgreSQL's text of bytes: `\x` and then hex digits, or else UTF-8 with `\\` and octal escapes. Gives a BLOB's value. */
export function parseBytea(text: string): string | undefined {
  if (text.startsWith('\\x')) {
    const bytes = Buffer.from(text.slice(2), 'hex');
    return 2 + 2 * bytes.length === text.length ? bytes.toString('latin1') : undefined;
  }
  let isSound = true;
  const unescaped = (_: string, code: string | undefined): string => {
    isSound &&= code !== undefined;
    return code === '\\' ? code : String.fromCharCode(Number.parseInt(code ?? '0', 8));
  };
  const blob = Buffer.from(text)
    .toString('latin1')
    .replace(/\\(\\|[0-3][0-7]{2})?/g, unescaped);
  return isSound ? blob : undefined;
}
