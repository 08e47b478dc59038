import type { Token } from '../analysis/token.ts';
import type { Phrase } from './text-query.ts';

/**
 * Finds a phrase in one row, given the ascending positions at which each slot's terms occur. `visit` gets each match:
 * for every slot an index into its positions, and the moves by which the match is off.
 *
 * As in Lucene, every slot's position is taken less its place in the phrase, so that an exact match has them all equal.
 * The slot that lags furthest moves on, and a match is the tightest window before that slot overtakes another.
 */
export function findPhrase(
  { slots, slop }: Phrase,
  positions: readonly (readonly number[])[],
  visit: (indexes: readonly number[], moves: number) => void,
): void {
  const indexes = slots.map(() => 0);
  const startOf = (slot: number, ahead = 0): number => positions[slot][indexes[slot] + ahead] - slots[slot].position;
  while (indexes.every((index, slot) => index < positions[slot].length)) {
    // A word that the phrase repeats must be found as many times.
    const twin = slop === 0 ? -1 : indexes.findIndex((_, slot) => sharesToken(slots, positions, indexes, slot));
    if (twin >= 0) {
      indexes[twin]++;
      continue;
    }
    let lagging = 0;
    for (let slot = 1; slot < slots.length; slot++) if (startOf(slot) < startOf(lagging)) lagging = slot;
    let [second, leading] = [Number.POSITIVE_INFINITY, startOf(lagging)];
    for (let slot = 0; slot < slots.length; slot++) {
      if (slot !== lagging) [second, leading] = [Math.min(second, startOf(slot)), Math.max(leading, startOf(slot))];
    }
    const canTighten = slots.length > 1 && startOf(lagging, 1) <= second;
    if (!canTighten && leading - startOf(lagging) <= slop) visit(indexes, leading - startOf(lagging));
    indexes[lagging]++;
  }
}

function sharesToken(
  slots: Phrase['slots'],
  positions: readonly (readonly number[])[],
  indexes: readonly number[],
  slot: number,
): boolean {
  const position = positions[slot][indexes[slot]];
  return slots.some(
    (other, earlier) => other.position < slots[slot].position && positions[earlier][indexes[earlier]] === position,
  );
}

/** The tokens of one text that are part of a match of the phrase. */
export function phraseTokens(phrase: Phrase, tokens: readonly Token[]): Token[] {
  const { slots, expansions } = phrase;
  const bySlot = slots.map(({ terms }, slot) =>
    tokens.filter(({ term }) =>
      expansions && slot === slots.length - 1 ? terms.some((prefix) => term.startsWith(prefix)) : terms.includes(term),
    ),
  );
  const found: Token[] = [];
  const positions = bySlot.map((candidates) => candidates.map(({ position }) => position));
  findPhrase(phrase, positions, (indexes) => found.push(...indexes.map((index, slot) => bySlot[slot][index])));
  return found;
}
