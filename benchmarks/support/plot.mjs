/** A bar for each cell, on a logarithmic axis: to the right of 1x where we are faster, and to the left where we lose. */

const [WIDTH, LABEL_WIDTH, LINE, TOP] = [720, 210, 12, 44];
const TICKS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000];

/** `speedups` are pairs of a label and how many times faster we are. */
export function plot({ title, speedups }) {
  const cells = speedups.filter(([, speedup]) => Number.isFinite(speedup)).sort((a, b) => b[1] - a[1]);
  const values = [0.5, 2, ...cells.map(([, speedup]) => speedup)];
  const [low, high] = [Math.log(Math.min(...values) / 1.2), Math.log(Math.max(...values) * 1.2)];
  const x = (value) => Math.round(LABEL_WIDTH + ((WIDTH - LABEL_WIDTH) * (Math.log(value) - low)) / (high - low));
  const height = TOP + LINE * cells.length + 8;
  const text = (left, top, anchor, words) => `<text x="${left}" y="${top}" text-anchor="${anchor}">${words}</text>`;
  const ticks = TICKS.filter((tick) => x(tick) > LABEL_WIDTH && x(tick) < WIDTH - 16).map(
    (tick) =>
      `<path d="M${x(tick)} ${TOP - 4}V${height}" stroke="#ccc"/>${text(x(tick), TOP - 8, 'middle', `${tick}x`)}`,
  );
  const bars = cells.map(([label, speedup], index) => {
    const top = TOP + LINE * index + LINE / 2;
    const colour = speedup > 1 ? '#2a7ab0' : '#d1495b';
    return `<path d="M${x(1)} ${top}H${x(speedup)}" stroke="${colour}" stroke-width="9"/>${text(LABEL_WIDTH - 6, top + 3, 'end', label)}`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="10">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/><text x="8" y="18" font-size="13">${title}</text>`,
    ...ticks,
    ...bars,
    '</svg>\n',
  ].join('\n');
}
