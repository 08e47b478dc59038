/**
 * An AssemblyScript transform that moves the test of each `for` loop to its end:
 *
 *   for (start; test; step) body    =>    { start; if (test) do body while ((step, test)) }
 *
 * V8 moves a constant, such as a splat, out of a loop only from code that runs before every exit. With the test first
 * none of the body does, so a SIMD loop would make its constants anew for each register of rows.
 */
import { Node, NodeKind } from 'assemblyscript';

function rotated(node) {
  if (!node) return node;
  for (const field of ['body', 'ifTrue', 'ifFalse']) if (node[field]) node[field] = rotated(node[field]);
  for (const field of ['statements', 'cases']) if (node[field]) node[field] = node[field].map(rotated);
  if (node.kind !== NodeKind.For || !node.condition) return node;
  const { initializer, condition, incrementor, body, range } = node;
  const next = incrementor ? Node.createCommaExpression([incrementor, condition], range) : condition;
  const loop = Node.createIfStatement(condition, Node.createDoStatement(body, next, range), null, range);
  return Node.createBlockStatement(initializer ? [initializer, loop] : [loop], range);
}

export const rotateLoops = {
  afterParse({ sources }) {
    for (const source of sources) if (!source.isLibrary) rotated(source);
  },
};
