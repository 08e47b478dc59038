import { distance } from 'fastest-levenshtein';

/** Two neighbours that were swapped count as one slip. */
function slipCount(typed: string, meant: string): number {
  const edits = distance(typed, meant);
  if (edits !== 2 || typed.length !== meant.length) return edits;
  let at = 0;
  while (typed[at] === meant[at]) at++;
  return typed[at] === meant[at + 1] && typed[at + 1] === meant[at] ? 1 : edits;
}

/** A sentence to end an error with, such as ` Did you mean "origin"?`, or nothing when no known name is near. */
export function suggest(name: string, known: Iterable<string>): string {
  let nearest: string | undefined;
  let mostSlips = Math.max(1, Math.floor(name.length / 3));
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) > mostSlips) continue;
    const slips = slipCount(name.toLowerCase(), candidate.toLowerCase());
    if (slips > mostSlips || slips >= name.length) continue;
    nearest = candidate;
    mostSlips = slips - 1;
  }
  return nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
}
