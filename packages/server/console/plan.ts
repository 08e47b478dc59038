import type { Result } from './api.ts';
import { bar, box, counted, element } from './dom.ts';

const LINE = /^( *)(\w+)(.*?)(?: \((\d+) rows?, ([\d.]+) ms\))?$/s;

/** The lines of EXPLAIN ANALYZE as a tree, with each operator's share of the time. */
export function planTree({ rows }: Result): HTMLElement {
  const nodes = rows.map(([line]) => LINE.exec(line as string) as RegExpExecArray);
  const longest = Math.max(0.1, ...nodes.map((node) => Number(node[5] ?? 0)));
  const lists = [element('ul', { className: 'plan' })];
  for (const [, indent, name, detail, rowCount = '0', milliseconds = '0'] of nodes) {
    const [depth, inputs] = [indent.length / 2, element('ul')];
    const label = element('span', { title: detail }, element('b', {}, name), detail);
    const time = box('meter', bar(Number(milliseconds) / longest), element('span', {}, `${milliseconds} ms`));
    lists[depth].append(
      element('li', {}, box('operator', label, box('number', counted(Number(rowCount), 'row')), time), inputs),
    );
    lists[depth + 1] = inputs;
  }
  return lists[0];
}
