/** Fits labels to the room on an axis. */

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
ruler.font = '12px system-ui, sans-serif';

export const widestOf = (texts: readonly string[]): number =>
  Math.ceil(Math.max(0, ...texts.map((text) => ruler.measureText(text).width)));

/** Cuts the middle out of a label that is too wide, since paths and long names often differ only at their ends. */
export function fitted(label: string, pixels: number): string {
  const text = label.replace(/\s+/g, ' ');
  let shown = text;
  for (let kept = Math.floor(Math.min(text.length, pixels / 4) / 2); kept > 1 && widestOf([shown]) > pixels; kept--)
    shown = `${text.slice(0, kept)}…${text.slice(-kept)}`;
  return shown;
}
