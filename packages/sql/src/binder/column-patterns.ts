/** `COLUMNS(...)`. What contains it is written out once for each column that it picks. */

import { INTEGER, listOf, VARCHAR } from '@ordinaldb/columns';
import { call, constant, evaluateConstant } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import type { Node, NodeOf, Select, SelectItem, Star } from '../ast.ts';
import { mapNodes, nodesOf, spellingOf } from '../nodes.ts';
import type { Context } from './context.ts';
import type { Namespace } from './namespace.ts';
import type { Output } from './relation.ts';
import { constantScope, type Scope, tableScope, unknownColumn } from './scope.ts';
import { expandStar } from './star.ts';
import { bindConstant } from './values.ts';

/** A column, and how it fills in an alias: `\0` is its name, and `\1` a group of the pattern. */
type Picked = Output & { readonly fillIn?: (alias: string) => string };

function pick({ choice, start, end }: NodeOf<'columns'>, scope: Scope): Picked[] {
  if (choice.kind === 'star') return expandStar(choice, scope);
  const all = scope.from.outputs();
  const names = constant(
    all.map(({ name }) => name),
    listOf(VARCHAR),
  );
  const written: Node =
    choice.kind === 'lambda'
      ? { kind: 'call', name: 'list_filter', args: [{ kind: 'bound', value: names, start, end }, choice], start, end }
      : choice;
  const { type, value } = bindConstant(written, constantScope(scope.context, 'COLUMNS'));
  if (typeof value === 'string' && type.kind === 'varchar') {
    const apply = (name: string, ...texts: string[]) =>
      evaluateConstant(
        call(
          name,
          texts.map((text) => constant(text, VARCHAR)),
        ),
      );
    const groupOf = (name: string, group: number): string =>
      group === 0
        ? name
        : String(
            evaluateConstant(
              call('regexp_extract', [constant(name, VARCHAR), constant(value, VARCHAR), constant(group, INTEGER)]),
            ),
          );
    return all
      .filter(({ name }) => apply('regexp_matches', name, value))
      .map((output) => ({
        ...output,
        fillIn: (alias) => alias.replace(/\\(\d)/g, (_, group) => groupOf(output.name, Number(group))),
      }));
  }
  if (!Array.isArray(value) || value.some((name) => typeof name !== 'string'))
    throw new OrdinalError('TYPE_MISMATCH', 'COLUMNS takes *, a regular expression, an array of names or a lambda.');
  const wanted = value.map((text) => ({ name: { text: text as string, start, end } }));
  const missing = wanted.find((name) => !scope.from.find(name));
  if (missing) throw unknownColumn(missing, scope);
  return all.filter(({ name }) => wanted.some((one) => foldName(one.name.text) === foldName(name)));
}

/** The node once for each column that its COLUMNS picks, or just itself if it has none. */
function spread(written: Node, scope: Scope): { node: Node; column?: Picked }[] {
  const picked = (pattern: NodeOf<'columns'>): Picked[] =>
    scope.context.within(pattern, () => {
      const columns = pick(pattern, scope);
      if (columns.length === 0) throw new OrdinalError('UNKNOWN_COLUMN', 'This COLUMNS picks no column.');
      return columns;
    });
  const standingFor = ({ start, end }: Node, { value }: Output): Node => ({ kind: 'bound', value, start, end });
  const unpacking = (node: Node): Node | undefined => {
    if (node.kind !== 'call' && node.kind !== 'array' && node.kind !== 'in') return undefined;
    const unpacked = (parts: readonly Node[]): Node[] =>
      parts.flatMap((part) =>
        part.kind === 'columns' && part.unpacks
          ? picked(part).map((column) => standingFor(part, column))
          : mapNodes(part, unpacking),
      );
    return node.kind === 'call' ? { ...node, args: unpacked(node.args) } : { ...node, items: unpacked(node.items) };
  };
  const node = mapNodes(written, unpacking);
  const [first, ...others] = nodesOf(node, 'columns');
  if (!first) return [{ node }];
  const odd = first.unpacks ? first : others.find((other) => spellingOf(other) !== spellingOf(first));
  const problem = odd?.unpacks
    ? '*COLUMNS stands only in a list of arguments or items.'
    : 'The COLUMNS of one expression must all be the same.';
  if (odd) throw scope.context.source.error(odd, 'SYNTAX', problem);
  return picked(first).map((column) => ({
    column,
    node: mapNodes(node, (one) => (one.kind === 'columns' ? standingFor(one, column) : undefined)),
  }));
}

export function spreadItems(items: readonly (SelectItem | Star)[], scope: Scope): (SelectItem | Star)[] {
  return items.flatMap((item): (SelectItem | Star)[] => {
    if (item.kind === 'star') return [item];
    return spread(item.value, scope).map(({ node, column }) => {
      if (!column) return { ...item, value: node };
      const { name, fillIn = (alias) => alias.replaceAll('\\0', name) } = column;
      return {
        ...item,
        value: node,
        alias: { start: item.start, end: item.end, text: item.alias ? fillIn(item.alias.text) : name },
      };
    });
  });
}

/** In WHERE, the test must hold of every column. */
export function spreadColumns(select: Select, from: Namespace, context: Context): Select {
  if (!context.source.hasColumnPatterns) return select;
  const scope = tableScope(context, 'COLUMNS', from);
  const nodes = (written: Node): Node[] => spread(written, scope).map(({ node }) => node);
  const tests = select.where && nodes(select.where);
  return {
    ...select,
    items: spreadItems(select.items, scope),
    where:
      tests &&
      (tests.length === 1 ? tests[0] : { kind: 'and', operands: tests, start: tests[0].start, end: tests[0].end }),
    distinctOn: select.distinctOn?.flatMap(nodes),
    orderBy: select.orderBy?.flatMap((order) =>
      order.key === 'all' ? order : nodes(order.key).map((key) => ({ ...order, key })),
    ),
  };
}
