import { distance } from 'fastest-levenshtein';

/** A sentence to end an error with, such as ` Did you mean "origin"?`, or nothing when no known name is near. */
export function suggest(name: string, known: Iterable<string>): string {
  let nearest: string | undefined;
  let mostEdits = Math.max(1, Math.floor(name.length / 3)) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) > mostEdits) continue;
    const edits = distance(name.toLowerCase(), candidate.toLowerCase());
    if (edits > mostEdits || edits >= name.length) continue;
    nearest = candidate;
    mostEdits = edits - 1;
  }
  return nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
}
