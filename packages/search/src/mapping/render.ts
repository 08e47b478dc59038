/** An index's mapping as `GET _mapping` has it. */

import { compareScalars } from '@ordinaldb/columns';
import { setMember } from '../request/json.ts';
import { parentName } from './definitions.ts';
import type { Index } from './stored-index.ts';

type Node = Record<string, unknown>;

/** The mapping of each field and object by its path, and of the document at the empty one. */
export function mappingsByPath(index: Index): Map<string, Node> {
  const nodes = new Map<string, Node>([['', { ...index.root }]]);
  const attach = (name: string, definition: object, owner: string, list: 'properties' | 'fields'): void => {
    const node = nodes.get(owner) as Node;
    nodes.set(name, { ...definition });
    node[list] ??= {};
    setMember(node[list] as object, owner === '' ? name : name.slice(owner.length + 1), nodes.get(name));
  };
  // A column that SQL made may have a dotted name with no object declared above it.
  const place = (name: string, definition: object): void => {
    const above = index.fields.has(parentName(name)) ? '' : parentName(name);
    if (!nodes.has(above)) place(above, {});
    attach(name, definition, above, 'properties');
  };
  const all: { name: string; definition: object; parent?: string }[] = [...index.meta.objects, ...index.declared];
  for (const { name, definition, parent } of all.sort((a, b) => compareScalars(a.name, b.name))) {
    if (parent !== undefined) attach(name, definition, parent, 'fields');
    else if (name !== '') place(name, definition);
  }
  for (const [name, node] of nodes) if (name !== '' && !node.properties) node.type ??= 'object';
  return nodes;
}

export const mappingOf = (index: Index): object => mappingsByPath(index).get('') as object;
