/** Completes the server's own keywords and functions, and the names of its tables and columns. */

import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import { type ServerInfo, server, tables } from '../catalog.ts';
import { identifier } from '../sql-text.ts';

const WORD = /[\p{L}\p{N}_]*/u;
const PLAIN_NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;
const BEFORE_TABLE = /\b(from|join|into|table|view|update|describe|summarize|optimize|truncate)\s+$/i;

export function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos } = context;
  const node = syntaxTree(state).resolveInner(pos, -1);
  if (['String', 'LineComment', 'BlockComment', 'Number'].includes(node.name)) return null;
  const isQuoted = node.name === 'QuotedIdentifier';
  const from = isQuoted ? node.from : (context.matchBefore(WORD)?.from ?? pos);
  const before = state.sliceDoc(Math.max(0, from - 40), from);
  const isQualified = before.endsWith('.');
  if (from === pos && !isQualified && !context.explicit) return null;

  const { keywords, functions } = server.value as ServerInfo;
  const nameOption = (name: string, detail: string, boost: number): Completion => {
    const isPlain = PLAIN_NAME.test(name) && !keywords.reserved.includes(name.toUpperCase());
    const spelling = isPlain && !isQuoted ? name : identifier(name);
    return { label: isQuoted ? spelling : name, apply: spelling, detail, boost };
  };
  const all = tables.value ?? [];
  const text = state.doc.toString().toLowerCase();
  const named = all.filter(({ name }) => text.includes(name.toLowerCase()));
  const tableOptions = all.map(({ name }) => nameOption(name, 'table', 1));
  const columnOptions = (named.length > 0 ? named : all)
    .flatMap(({ columns }) => columns)
    .map(({ name, type }) => nameOption(name, type, 2));
  const words = [
    ...[...keywords.reserved, ...keywords.unreserved].map((label) => ({ label })),
    ...functions.map((label) => ({ label, detail: 'function', boost: -1 })),
  ];

  // The editor closes a quote as it is typed, and the completion brings its own.
  const to = isQuoted && state.sliceDoc(pos, pos + 1) === '"' ? pos + 1 : pos;
  const options = BEFORE_TABLE.test(before)
    ? tableOptions
    : [...columnOptions, ...(isQualified ? [] : tableOptions), ...(isQuoted || isQualified ? [] : words)];
  return { from, options: to === pos ? options : options.map((option) => replacingTo(to, option)) };
}

const replacingTo = (to: number, option: Completion): Completion => ({
  ...option,
  apply: (view, { label }, from) =>
    view.dispatch({ changes: { from, to, insert: label }, selection: { anchor: from + label.length } }),
});
