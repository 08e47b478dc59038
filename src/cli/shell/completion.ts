import { foldName, type TableSchema } from '@ordinaldb/storage';

const KEYWORDS =
  `ALTER AND ANALYZE BEGIN BETWEEN CASE COMMIT COPY CREATE DELETE DESC DESCRIBE DISTINCT DROP EXPLAIN FROM
GROUP HAVING INSERT INTO JOIN LEFT LIKE LIMIT NULL ORDER ROLLBACK SELECT SHOW SUMMARIZE TABLE TABLES UNION UPDATE VALUES
WHERE WITH`.split(/\s+/);
const BEFORE_TABLE = /\b(?:from|join|into|table|update|describe|summarize|copy|optimize)\s+$/i;
const LAST_WORD = /(?:"[^"]*|[\p{L}\p{N}_]*)$/u;

/** What the word at the end of `text` may become, and that word. Columns are those of the tables that the text names. */
export function complete(text: string, tables: readonly TableSchema[]): [string[], string] {
  const isQuoted = text.split('"').length % 2 === 0;
  const word = (isQuoted ? LAST_WORD : /[\p{L}\p{N}_]*$/u).exec(text)?.[0] ?? '';
  const before = text.slice(0, text.length - word.length);
  const named = tables.filter(({ name }) => foldName(before).includes(foldName(name)));
  const columns = (named.length > 0 ? named : tables).flatMap((table) => table.columns);
  const wantsTable = BEFORE_TABLE.test(before);
  const spell = ({ name }: { name: string }): string =>
    isQuoted || !/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? `"${name.replaceAll('"', '""')}"` : name;
  const keywords = wantsTable || word === '' ? [] : KEYWORDS;
  const candidates = [...(wantsTable ? tables : [...columns, ...tables]).map(spell), ...keywords];
  // Readline only adds to what was typed, so each choice starts in the user's own letter case.
  const choices = candidates
    .filter((candidate) => foldName(candidate).startsWith(foldName(word)) && !/\p{Cc}/u.test(candidate))
    .map((candidate) => {
      const isLowerKeyword = keywords.includes(candidate) && word === word.toLowerCase();
      return word + (isLowerKeyword ? candidate.toLowerCase() : candidate).slice(word.length);
    });
  return [[...new Set(choices)], word];
}
