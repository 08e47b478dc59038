import type { Node, Query } from '../ast.ts';
import type { Source } from '../source.ts';
import { postgresTypeOf } from './types.ts';

/** What PostgreSQL calls a column that has no alias: `count` for `count(*)`, and `?column?` for `a + 1`. */
export function postgresColumnName(node: Node, source: Source): string {
  return nameWithin(node, source) ?? weakName(node) ?? '?column?';
}

function nameWithin(node: Node, source: Source): string | undefined {
  switch (node.kind) {
    case 'column':
      return node.name.text;
    case 'call': {
      // An operator such as LIKE is a call too, but is not written as one.
      const written = source.text.slice(node.start, node.end).toLowerCase();
      return /^(?!(i?like|similar|in|at)$)\w+$/.test(written) ? written : undefined;
    }
    case 'cast':
      return nameWithin(node.input, source);
    case 'case':
      return node.otherwise && nameWithin(node.otherwise, source);
    case 'subquery':
      return /^array/i.test(source.text.slice(node.start, node.start + 5)) ? 'array' : firstName(node.query, source);
    case 'array':
    case 'exists':
      return node.kind;
    default:
      return undefined;
  }
}

function weakName(node: Node): string | undefined {
  if (node.kind === 'cast') return postgresTypeOf(node.type).name.replace(/^_/, '');
  return node.kind === 'case' || node.kind === 'interval' ? node.kind : undefined;
}

function firstName(query: Query, source: Source): string | undefined {
  if (query.kind === 'with') return firstName(query.query, source);
  const item = query.kind === 'select' ? query.items[0] : undefined;
  return item?.kind === 'item' ? (item.alias?.text ?? postgresColumnName(item.value, source)) : undefined;
}
