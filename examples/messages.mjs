// The best messages of each conversation for some words, in English, Chinese or pinyin, through Elastic's own client.
// Usage: ordinaldb serve :memory:, then node examples/messages.mjs [url] [words]
import { Client } from '@elastic/elasticsearch';

const [node = 'http://127.0.0.1:9200', words = 'beijing'] = process.argv.slice(2);
const MESSAGES = [
  ['trip', 'The flight to Beijing leaves at nine'],
  ['trip', '我们明天去北京'],
  ['trip', 'Remember the passports'],
  ['dinner', '北京烤鸭很好吃'],
  ['dinner', 'A table for four, please'],
  ['work', 'The report is due on Monday'],
];

const client = new Client({ node });
if (!(await client.indices.exists({ index: 'messages' }))) {
  const properties = { conversation: { type: 'keyword' }, text: { type: 'text', analyzer: 'pinyin' } };
  await client.indices.create({ index: 'messages', mappings: { properties } });
}
const operations = MESSAGES.flatMap(([conversation, text], id) => [
  { index: { _id: String(id) } },
  { conversation, text },
]);
await client.bulk({ index: 'messages', operations });

const { aggregations } = await client.search({
  index: 'messages',
  size: 0,
  query: { match: { text: words } },
  aggs: {
    conversations: {
      terms: { field: 'conversation', order: { score: 'desc' } },
      aggs: { score: { max: { script: '_score' } }, best: { top_hits: { size: 3 } } },
    },
  },
});
for (const { key, best } of aggregations.conversations.buckets) {
  for (const hit of best.hits.hits) console.log(`${key}: ${hit._source.text}`);
}
