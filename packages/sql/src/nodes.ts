/** Walks over the syntax of an expression. None enters a subquery, whose names are its own. */

import type { Node } from './ast.ts';

/** A copy in which `change` has replaced the outermost nodes for which it gives something. */
export function mapNodes<Part>(part: Part, change: (node: Node) => Node | undefined): Part {
  if (typeof part !== 'object' || part === null) return part;
  if (Array.isArray(part)) return part.map((item) => mapNodes(item, change)) as Part;
  const { kind } = part as Partial<Node>;
  const changed = kind && change(part as unknown as Node);
  if (changed || kind === 'bound') return (changed || part) as Part;
  const entries = Object.entries(part).map(([key, value]) => [key, key === 'query' ? value : mapNodes(value, change)]);
  return Object.fromEntries(entries);
}

export function nodesOf<Kind extends Node['kind']>(part: unknown, kind: Kind): (Node & { readonly kind: Kind })[] {
  const found: (Node & { readonly kind: Kind })[] = [];
  mapNodes(part, (node) => (node.kind === kind && found.push(node as (typeof found)[number]) ? node : undefined));
  return found;
}

/** Equal for what is written alike, wherever it stands. */
export const spellingOf = (part: object): string =>
  JSON.stringify(part, (key, value) =>
    ['start', 'end', 'key'].includes(key) && typeof value !== 'object' ? undefined : value,
  );
