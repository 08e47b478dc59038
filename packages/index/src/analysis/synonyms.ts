/** Synonyms in Solr's format: `a, b c` are equivalent, and `a, b => c` replaces. The longest match wins. */

import type { Options } from './component.ts';
import type { Token, TokenFilter } from './token.ts';
import { type Purpose, rewritten } from './token-graph.ts';

/** The rules by their first word, then by their second, and so on. */
interface Node {
  readonly next: Map<string, Node>;
  /** By their words joined. */
  readonly outputs: Map<string, readonly string[]>;
}

const newNode = (): Node => ({ next: new Map(), outputs: new Map() });

/** `analyze` is the stages before this one, through which the rules pass too. */
export function synonyms(options: Options, purpose: Purpose, analyze: (text: string) => Token[]): TokenFilter {
  const rules = options.list('synonyms');
  if (!rules) throw options.refuse('needs its rules as "synonyms". It reads no file');
  const [expands, isLenient] = [options.flag('expand', true), options.flag('lenient')];
  options.flag('updateable');
  options.choice('format', ['solr'], 'solr');

  const phrasesOf = (side: string): string[][] =>
    side.split(/(?<!\\),/).flatMap((written) => {
      const tokens = analyze(written.trim().replace(/\\(.)/g, '$1'));
      const words = tokens.filter(({ position }, index) => position !== tokens[index - 1]?.position);
      if (words.length > 0 && words.every(({ position }, index) => position === index))
        return [words.map(({ term }) => term)];
      if (isLenient) return [];
      throw options.refuse(`cannot use "${written.trim()}", since an earlier filter removes a word of it`);
    });
  const root = newNode();
  for (const rule of rules.flatMap((lines) => lines.split('\n')).filter((line) => !/^\s*(#|$)/.test(line))) {
    const [inputs, replacements, extra] = rule.split('=>').map(phrasesOf);
    if (extra) throw options.refuse(`cannot read the rule "${rule}", which has more than one "=>"`);
    for (const input of inputs) {
      let node = root;
      for (const word of input)
        node = (node.next.has(word) ? node.next : node.next.set(word, newNode())).get(word) as Node;
      for (const output of replacements ?? (expands ? inputs : inputs.slice(0, 1)))
        node.outputs.set(output.join(' '), output);
    }
  }

  return (tokens) =>
    rewritten(tokens, purpose, (first) => {
      let [count, outputs] = [0, root.outputs];
      for (let at = first, node: Node | undefined = root; node && at < tokens.length; at++) {
        node = tokens[at].position - tokens[first].position === at - first ? node.next.get(tokens[at].term) : undefined;
        if (node?.outputs.size) [count, outputs] = [at + 1 - first, node.outputs];
      }
      if (count === 0) return undefined;
      const original = tokens.slice(first, first + count);
      const written = original.map(({ term }) => term).join(' ');
      const [{ start }, { end }] = [original[0], original[count - 1]];
      const readings = [...outputs].map(([joined, words]) =>
        joined === written ? original : words.map((term) => ({ term, start, end, type: 'SYNONYM' })),
      );
      return { count, readings, width: outputs.has(written) ? count : undefined };
    });
}
