/** Figures as Markdown. A figure that was not measured is `undefined` or NaN, and is left blank. */
import { writeFileSync } from 'node:fs';
import { plot } from './plot.mjs';

const REPORTS = new URL('../../docs/benchmarks/', import.meta.url);

export function figure(value, unit = '') {
  if (!Number.isFinite(value)) return '';
  return (
    value.toLocaleString('en-US', value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 }) + unit
  );
}

export const megabytes = (bytes) => figure(bytes / 1e6);

/** The first `labelCount` columns are text; the others are figures. */
export function table(header, rows, labelCount = 1) {
  const rule = header.map((_, index) => (index < labelCount ? '---' : '--:'));
  return [header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Each target is `[what must hold, measured value, unit, whether a value meets it]`. */
export function targets(all) {
  const rows = all.map(([name, value, unit, isMet]) => {
    if (!Number.isFinite(value)) return [name, 'not measured', ''];
    return [name, isMet(value) ? 'met' : '**missed**', figure(value, unit)];
  });
  return table(['target', 'result', 'measured'], rows, 2);
}

/** Draws a suite's plot beside its report, and gives the Markdown that shows it. */
export function writePlot(name, content) {
  writeFileSync(new URL(`${name}.svg`, REPORTS), plot(content));
  return `![${content.title}](${name}.svg)`;
}

export function writeReport(name, markdown) {
  writeFileSync(new URL(`${name}.md`, REPORTS), `${markdown}\n`);
}

export const speedup = (ratio) => (ratio <= 1 ? `**${figure(ratio, 'x')}, a loss**` : figure(ratio, 'x'));
