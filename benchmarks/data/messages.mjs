/** Chat messages of 4 to 19 words, drawn by Zipf's law from 100,000. A conversation has five of them on average. */
import { random, spellWord } from './terms.mjs';

const VOCABULARY = 100_000;
const scratch = Buffer.alloc(16);
const WORDS = Array.from({ length: VOCABULARY }, (_, rank) =>
  scratch.toString('latin1', 0, spellWord(rank, scratch, 0)).replace(/[_.-]/g, '0'),
);

export const SEARCHED = { rare: WORDS[20_000], middling: WORDS[300], common: WORDS[5] };
export const MAPPINGS = {
  properties: { conversation: { type: 'keyword' }, sent: { type: 'date' }, text: { type: 'text' } },
};

export const sentAt = (row) => 1.7e12 + row * 1000;

/** The body of a bulk request. */
export function bulkOf(from, count, conversationCount) {
  const lines = Array.from({ length: count }, (_, index) => {
    const row = from + index;
    const words = Array.from(
      { length: 4 + Math.floor(16 * random(10, row)) },
      (_, place) => WORDS[Math.floor(VOCABULARY ** random(20 + 2 * place, row)) - 1],
    );
    const message = {
      conversation: `c${Math.floor(conversationCount * random(12, row))}`,
      sent: sentAt(row),
      text: words.join(' '),
    };
    return `{"index":{}}\n${JSON.stringify(message)}\n`;
  });
  return lines.join('');
}
