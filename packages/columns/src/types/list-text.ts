/** The text of an array: `[a, 'b, c', NULL]`. An item is quoted where it could be misread. */

const NEEDS_QUOTES = /^$|^null$|^\s|\s$|[,'"\\[\](){}=:]/i;
const ITEM = /\s*(?:'((?:[^'\\]|\\.)*)'\s*|"((?:[^"\\]|\\.)*)"\s*|([^,]*))(?:,|$)/sy;

export function quoteListItem(text: string): string {
  return NEEDS_QUOTES.test(text) ? `'${text.replace(/['\\]/g, '\\$&')}'` : text;
}

/** The texts of the items between brackets, or between PostgreSQL's braces. */
export function splitListText(text: string): (string | null)[] | undefined {
  const whole = text.trim();
  if (!['[]', '{}'].includes(whole[0] + whole.at(-1))) return undefined;
  const inner = whole.slice(1, -1).trim();
  const items: (string | null)[] = [];
  for (ITEM.lastIndex = 0; ITEM.lastIndex < inner.length; ) {
    const [, single, double, bare] = ITEM.exec(inner) as RegExpExecArray;
    if (bare === undefined) items.push((single ?? double).replace(/\\(.)/gs, '$1'));
    else if (/^['"]|[[\]]/.test(bare)) return undefined;
    else items.push(/^null$/i.test(bare.trim()) ? null : bare.trim());
  }
  return items;
}
